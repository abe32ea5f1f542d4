// Package transcripts finds the records that coding agents keep of their sessions,
// and streams each host's format as the same few events.
//
// It judges nothing and writes nothing. A host may repeat a record, in one file or
// in another, so events carry what is needed to tell a copy.
package transcripts

import "time"

// An Event is a tool call, its result, the count of a response's tokens, or text that
// was added to the model's context. One of Call, Result, Usage and Context is set.
type Event struct {
	Call   *Call
	Result *Result
	Usage  *Usage
	// Context is text from a hook, or instructions that may hold a rules file. It
	// is never a tool's output, which may quote anything.
	Context string

	Host    string
	Session string // shared with the session's subagents
	Agent   string // the subagent, if any
	Dir     string // the agent's working directory, if the transcript tells
	Time    time.Time
	// Record is the same in every copy of the event, and differs between sessions.
	Record string
	// OmitsPrimer is set if the transcript wouldn't show a primer that the model had.
	OmitsPrimer bool
}

// A Call is the agent's use of a tool.
type Call struct {
	ID, Tool string
	Input    string // JSON
	Polls    string // the job whose output it asks for, if that is all it does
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

// An Output is some text from a tool. Images are left out.
type Output struct {
	Bytes  int    // what the model got, with the host's heading and footer
	Text   string // what the tool printed
	Status Status
	Job    string // the name by which the agent can poll a command that is running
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

func exitStatus(code string) Status {
	switch code {
	case "", "0":
		return Succeeded
	case "127":
		return NotFound
	}
	return Failed
}

// Tokens are a host's own counts.
type Tokens struct {
	Fresh  int64 `json:"fresh_input"` // with what was written to the cache
	Cached int64 `json:"cached_input"`
	Output int64 `json:"output"` // with reasoning
}

// Plus returns the sum of two counts.
func (t Tokens) Plus(u Tokens) Tokens {
	return Tokens{Fresh: t.Fresh + u.Fresh, Cached: t.Cached + u.Cached, Output: t.Output + u.Output}
}

// Beyond returns how much more of each kind t has than u.
func (t Tokens) Beyond(u Tokens) Tokens {
	return Tokens{Fresh: max(0, t.Fresh-u.Fresh), Cached: max(0, t.Cached-u.Cached), Output: max(0, t.Output-u.Output)}
}

// Total adds up the three kinds.
func (t Tokens) Total() int64 { return t.Fresh + t.Cached + t.Output }

// A Usage is the tokens of one response. It may come again, with more of its output counted.
type Usage struct {
	ID string
	Tokens
	Context int64 // the size of the request, or 0 if this is a sum over many
}

// A Summary is what reading a file showed, besides its events.
type Summary struct {
	Host string // empty if the file is empty
	Skipped
}

// Skipped counts the lines that were passed over.
type Skipped struct {
	Broken  int `json:"broken_lines"`  // cut off, not JSON, or too long
	Unknown int `json:"unknown_lines"` // JSON of a kind that the reader doesn't know
}

// Divide splits some bytes into parts that add up to them, in proportion to the weights.
// A weight counts as at least one.
func Divide(bytes int, weights []int) (parts []int) {
	var left int64
	for _, weight := range weights {
		left += int64(max(weight, 1))
	}
	for _, weight := range weights {
		part := int(int64(bytes) * int64(max(weight, 1)) / left)
		parts, bytes, left = append(parts, part), bytes-part, left-int64(max(weight, 1))
	}
	return parts
}
