package transcripts

import (
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
)

// Codex's current models call no shell tool themselves. They write a script that does,
// and get what the script prints. Its commands are recorded one by one as they end.

// A codexCommand is the record of a command that has ended.
type codexCommand struct {
	Type     string     `json:"type"`
	Argv     list[text] `json:"command"`
	Dir      text       `json:"cwd"` // a file URL
	Status   text       `json:"status"`
	Output   text       `json:"aggregated_output"`
	ExitCode int        `json:"exit_code"`
}

// A codexScript collects the commands of the script that is running.
type codexScript struct {
	callID  string // of the call that started the script, or that waits for it
	calls   []Call
	outputs []Output
}

func (s *codexScript) add(c codexCommand) {
	if s.callID == "" || c.Type != "CommandExecution" || len(s.calls) == maxLength {
		return
	}
	dir := string(c.Dir)
	if address, err := url.Parse(dir); err == nil && address.Scheme == "file" {
		if dir = address.Path; len(dir) > 2 && dir[2] == ':' { // /C:/src
			dir = dir[1:]
		}
	}
	input, _ := json.Marshal(struct {
		Argv []text `json:"command"`
		Dir  string `json:"workdir"`
	}{c.Argv, dir}, lenient())
	output := newOutput(string(c.Output), string(c.Output), exitStatus(c.ExitCode))
	if c.Status == "declined" {
		output.Status = Denied
	}
	output.Opening = strings.Clone(output.Opening) // or it would keep all the text alive
	s.calls, s.outputs = append(s.calls, Call{Tool: "local_shell", Input: input}), append(s.outputs, output)
}

// finish divides the bytes that the script printed between its commands, in proportion
// to their own output. The script may have cut that short, or added to it.
func (s *codexScript) finish(bytes int) *Result {
	// Each weighs one more than its size, so that commands without output can share too.
	var weights int64
	for _, output := range s.outputs {
		weights += int64(output.Bytes) + 1
	}
	for i := range s.outputs {
		weight := int64(s.outputs[i].Bytes) + 1
		s.outputs[i].Bytes = int(int64(bytes) * weight / weights)
		bytes, weights = bytes-s.outputs[i].Bytes, weights-weight
	}
	result := &Result{CallID: s.callID, Outputs: s.outputs, Ran: s.calls}
	s.calls, s.outputs = nil, nil
	return result
}
