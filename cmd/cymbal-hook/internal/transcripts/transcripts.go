// Package transcripts finds the records that coding agents keep of their sessions,
// and streams each host's format as the same few events.
//
// It judges nothing and writes nothing. A host may repeat a record, in one file or
// in another, so events carry what is needed to tell a copy.
package transcripts

import "time"

// An Event is a tool call, its result, or text that was added to the model's context.
// One of Call, Result and Context is set.
type Event struct {
	Call   *Call
	Result *Result
	// Context is text from a hook, or instructions that may hold a rules file. It
	// is never a tool's output, which may quote anything.
	Context string

	Session string // shared with the session's subagents
	Agent   string // the subagent, if any
	Dir     string // the agent's working directory, if the transcript tells
	Time    time.Time
	// Record is the same in every copy of the event, and differs between sessions.
	Record string
}

// A Call is the agent's use of a tool.
type Call struct {
	ID, Tool string
	Input    []byte // JSON
}

// A Result is what the model got back from a call, less what hooks added.
type Result struct {
	CallID string
	// Outputs has one entry, unless the host answers each command of a call apart.
	Outputs []Output
	// Ran is set if the call was a script. It has the calls that the script made, one
	// for each output.
	Ran []Call
}

// An Output is the measure of some text from a tool. Images aren't counted.
type Output struct {
	Bytes  int
	Status Status
	// Opening is the start of the tool's own text, without the host's heading and footer.
	Opening string
}

// A Status is how a tool ended, as far as its host tells.
type Status uint8

// The statuses.
const (
	Succeeded Status = iota
	Failed
	NotFound // the shell found no such program
	Denied   // the host or the user didn't let it run
	Running
)

func exitStatus(code int) Status {
	switch code {
	case 0:
		return Succeeded
	case 127:
		return NotFound
	}
	return Failed
}

// newOutput measures text, of which own is the tool's part.
func newOutput(text, own string, status Status) Output {
	const openingSize = 200
	return Output{Bytes: len(text), Status: status, Opening: own[:min(len(own), openingSize)]}
}

// Skipped counts the lines that were passed over.
type Skipped struct {
	Broken  int `json:"broken_lines"`  // cut off, not JSON, or too long
	Unknown int `json:"unknown_lines"` // JSON of a kind that the reader doesn't know
}
