package transcripts

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// maxRecord bounds memory. Hosts cut a tool's output far shorter, so only a record
// with several images comes near it.
const maxRecord = 16 << 20

// A source is what a host's reader works with: one file's records in, events out.
type source struct {
	*Reader
	path       string
	isDocument bool // it is one JSON object with "messages", and not a record to a line
	emit       func(Event)
	skipped    Skipped

	// base is what the records so far have told of the session. Events start as copies of it.
	base Event
}

// at moves on to a record. One that lacks a time has that of the last.
func (s *source) at(id string, when time.Time) {
	if !when.IsZero() {
		s.base.Time = when
	}
	if s.base.Record = id; id == "" {
		s.base.Record = s.base.Time.String()
	}
}

// in notes the session and its directory, where a record tells them.
func (s *source) in(session, dir string) {
	s.base.Session, s.base.Dir = cmp.Or(session, s.base.Session), cmp.Or(dir, s.base.Dir)
}

func (s *source) call(id, tool string, input []byte) {
	e := s.base
	e.Call = &Call{id, tool, input}
	s.emit(e)
}

func (s *source) result(callID string, outputs ...Output) {
	s.wholeResult(&Result{CallID: callID, Outputs: outputs})
}

func (s *source) wholeResult(r *Result) {
	e := s.base
	e.Result = r
	s.emit(e)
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

// eachLine decodes a file that has a record on each line.
func eachLine[T any](s *source, handle func(*T) bool) error {
	records := pipeline[T]{skipped: &s.skipped, handle: handle}
	defer records.flush()
	for {
		line, isTooLong, err := s.nextLine()
		if isTooLong {
			s.skipped.Broken++
		} else if len(bytes.TrimSpace(line)) > 0 {
			records.add(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// nextLine returns a line, which is good until the next call.
func (r *Reader) nextLine() (line []byte, isTooLong bool, err error) {
	r.line = r.line[:0]
	for {
		piece, err := r.buffer.ReadSlice('\n')
		isLast := !errors.Is(err, bufio.ErrBufferFull)
		if isLast && len(r.line) == 0 {
			return piece, false, err
		}
		if r.line == nil {
			r.line = make([]byte, 0, maxRecord) // the system provides only the pages that get used
		}
		if isTooLong = isTooLong || len(r.line)+len(piece) > maxRecord; !isTooLong {
			r.line = append(r.line, piece...)
		}
		if isLast {
			return r.line, isTooLong, err
		}
	}
}

// eachMessage decodes a file that is one object, with its records under "messages".
// The object's strings go to field. A fault ends the file, and counts as one broken line.
func eachMessage[T any](s *source, field func(key, value string), handle func(*T) bool) error {
	records := pipeline[T]{skipped: &s.skipped, handle: handle}
	in := &io.LimitedReader{R: s.buffer, N: maxRecord}
	decoder := jsontext.NewDecoder(in, lenient())
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != '}' {
		var key string
		if err = json.UnmarshalDecode(decoder, &key); err != nil {
			break
		}
		if in.N = maxRecord; key != "messages" {
			var value text
			err = json.UnmarshalDecode(decoder, &value)
			field(key, string(value))
			continue
		}
		err = eachElement(decoder, func() error {
			record, err := decoder.ReadValue()
			if in.N = maxRecord; err == nil {
				records.add(record)
			}
			return err
		})
		records.flush()
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure
	} else if err != nil {
		s.skipped.Broken++
	}
	return nil
}
