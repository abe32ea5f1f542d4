package transcripts

import (
	"bufio"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A source is what a host's reader works with: one file's records in, events out.
type source struct {
	in      *bufio.Reader
	path    string
	first   value // the first record, or the start of a file that is one object
	since   time.Time
	emit    func(Event)
	summary Summary

	// base is what the records so far have told of the session. Events start as copies of it.
	base Event
}

// at moves on to a record, whose time is in RFC 3339 or in milliseconds since 1970.
// One that lacks a time has that of the last.
func (s *source) at(id string, when value) {
	if when.Type == gjson.Number {
		s.base.Time = time.UnixMilli(when.Int())
	} else if t := when.Time(); !t.IsZero() {
		s.base.Time = t
	}
	s.base.Record = id
	if id == "" {
		s.base.Record = s.base.Time.String()
	}
}

// enter sets the session and its directory, where a record tells them.
func (s *source) enter(session, dir string) {
	s.base.Session, s.base.Dir = cmp.Or(session, s.base.Session), cmp.Or(dir, s.base.Dir)
}

// pollTools fetch more output from a command that an earlier call started.
const pollTools wordlist.List = "write_stdin read_bash read_powershell BashOutput TaskOutput"

func (s *source) call(id, tool, input string) {
	e := s.base
	e.Call = &Call{ID: id, Tool: tool, Input: input}
	if pollTools.Has(tool) {
		e.Call.Polls = first(gjson.Parse(input), "session_id shellId bash_id task_id").String()
	}
	s.emit(e)
}

func (s *source) result(callID string, ran []Call, outputs ...Output) {
	e := s.base
	e.Result = &Result{CallID: callID, Outputs: outputs, Ran: ran}
	s.emit(e)
}

// usage emits a response's tokens. The input includes what was cached.
func (s *source) usage(id string, input, cached, output int64) {
	if e := s.base; input+output > 0 {
		tokens := Tokens{Fresh: max(0, input-cached), Cached: cached, Output: output}
		e.Usage = &Usage{ID: cmp.Or(id, e.Record), Tokens: tokens, Context: input}
		s.emit(e)
	}
}

func (s *source) context(text string) {
	if e := s.base; text != "" {
		e.Context = text
		s.emit(e)
	}
}

// instructions emits a system prompt. A host may record it again at each turn, but
// the model has only one, so all of an agent's count as copies.
func (s *source) instructions(text string) {
	s.base.Record = s.base.Session + " " + s.base.Agent
	s.context(text)
}

// A value is a piece of JSON. One that is missing or of an unexpected type reads as
// empty, which suits records whose shape varies between a host's releases.
type value = gjson.Result

// first returns the value at the first of the paths that has one.
func first(v value, paths string) (found value) {
	for path := range strings.FieldsSeq(paths) {
		found = v.Get(path)
		if found.Type != gjson.Null {
			break
		}
	}
	return found
}

// sum adds up the numbers at the paths.
func sum(v value, paths string) (n int64) {
	for path := range strings.FieldsSeq(paths) {
		n += max(0, v.Get(path).Int())
	}
	return n
}

// textOf returns a string, the "text" of a part, or all the texts in a list of those.
func textOf(v value) string {
	if v.IsObject() {
		return v.Get("text").Str
	} else if !v.IsArray() {
		return v.Str
	}
	var text strings.Builder
	for _, part := range v.ForEach {
		text.WriteString(cmp.Or(part.Str, part.Get("text").Str))
	}
	return text.String()
}

// wordAfter returns the code or the id that follows a phrase, or "".
func wordAfter(text, phrase string) string {
	_, rest, _ := strings.Cut(text, phrase)
	return rest[:strings.IndexAny(rest+" ", " \r\n.<>")]
}

func containsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
