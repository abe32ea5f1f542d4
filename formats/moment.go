package formats

// A Moment is what has happened in a session, in no host's spelling.
type Moment uint8

// The moments.
const (
	ToolCall   Moment = iota // the agent uses a tool, or the payload doesn't say
	Start                    // a session or a subagent begins
	Resume                   // a session goes on, and its history may have the primer
	Restart                  // the history has been compacted or cleared
	Compaction               // it is about to be, and the reply can carry no text
)

// Starts reports whether the model is at the start of a context, and so needs the primer.
func (m Moment) Starts() bool { return m == Start || m == Resume || m == Restart }
