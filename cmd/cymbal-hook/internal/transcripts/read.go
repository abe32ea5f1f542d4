package transcripts

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// ErrNotTranscript is the error for a file that has no host's format.
var ErrNotTranscript = errors.New("it is not a transcript that can be read")

// maxRecord bounds memory. Hosts cut a tool's output far shorter, so only a record
// with several images comes near it.
const maxRecord = 16 << 20

// Read gives each of a file's events to emit, in the order in which the model met them.
// It may leave out sessions that ended before since.
func Read(f File, since time.Time, emit func(Event)) (Summary, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return Summary{}, err
	}
	defer file.Close()
	in := bufio.NewReaderSize(file, 256<<10)
	if start, _ := in.Peek(3); string(start) == "\uFEFF" {
		_, _ = in.Discard(3) // Peek has buffered it
	}
	start, err := in.Peek(in.Size())
	if len(bytes.TrimSpace(start)) == 0 && errors.Is(err, io.EOF) {
		return Summary{}, nil
	} else if len(start) == 0 {
		return Summary{}, err
	}
	h, record := identify(f.Host, string(start))
	if h.read == nil {
		return Summary{}, fmt.Errorf("%s: %w", f.Path, ErrNotTranscript)
	}
	s := source{in: in, path: f.Path, since: since, emit: emit, isDocument: record.Get("messages").Exists()}
	s.summary.Host, s.base = h.name, Event{Host: h.name, Session: f.Path, Time: f.Modified, OmitsPrimer: h.omitsPrimer}
	err = h.read(&s)
	return s.summary, err
}

// identify returns the host with that name, or else the one whose signs are at the
// start of a file, along with the record that it went by.
func identify(name, start string) (host, value) {
	if strings.HasPrefix(start, "SQLite format 3\x00") {
		name = "opencode"
	} else if strings.Contains(start[:min(len(start), 64)], "\x00") { // compressed, or UTF-16
		return host{}, value{}
	}
	const tries = 20 // the first lines may be damaged, or have no sign
	for range tries {
		record := gjson.Parse(start)
		for _, h := range hosts {
			if h.name == name || name == "" && first(record, h.signs).Exists() {
				return h, record
			}
		}
		// An indented line is part of a document, and starts no record.
		start = start[cmp.Or(strings.Index(start, "\n{")+1, len(start)):]
	}
	return host{}, value{}
}

// lenient accepts what hosts write: JavaScript cuts long output in the middle of a character.
func lenient() []jsontext.Options {
	return []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
}

// isJSON must hold before gjson reads a text, since that checks nothing.
func isJSON[T ~string | ~[]byte](text T) bool {
	return len(text) <= maxRecord && jsontext.Value(text).IsValid(lenient()...)
}

// each gives the file's records to handle, which reports whether it knew a record's kind.
func (s *source) each(handle func(value) bool) error {
	take := func(text jsontext.Value) {
		if !isJSON(text) {
			s.summary.Broken++
		} else if !handle(gjson.ParseBytes(text)) {
			s.summary.Unknown++
		}
	}
	if s.isDocument {
		return s.eachMessage(take)
	}
	for line := []byte{}; ; {
		piece, err := s.in.ReadSlice('\n')
		if len(line) <= maxRecord {
			line = append(line, piece...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if len(bytes.TrimSpace(line)) > 0 {
			take(line)
		}
		line = line[:0]
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// eachMessage reads a file that is one object. Its records are its "messages", and one
// for its "sessionId". A fault ends the file, and counts as one broken line.
func (s *source) eachMessage(take func(jsontext.Value)) error {
	in := &io.LimitedReader{R: s.in, N: maxRecord}
	decoder := jsontext.NewDecoder(in, lenient()...)
	_, err := decoder.ReadToken()
	for err == nil && decoder.StackDepth() > 0 {
		in.N = maxRecord
		depth, key := decoder.StackDepth(), decoder.StackPointer()
		if next := decoder.PeekKind(); next == '}' || next == ']' || next == '[' && key == "/messages" {
			_, err = decoder.ReadToken()
			continue
		}
		var text jsontext.Value
		if text, err = decoder.ReadValue(); err == nil && depth == 2 {
			take(text)
		} else if _, tokens := decoder.StackIndex(1); err == nil && tokens%2 == 0 && key == "/sessionId" {
			take(fmt.Appendf(nil, `{"sessionId":%s}`, []byte(text)))
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure
	} else if err != nil {
		s.summary.Broken++
	}
	return nil
}

// readBeside returns a small file that describes a transcript, or "".
func readBeside(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxRecord {
		return ""
	}
	text, _ := os.ReadFile(path) // without it, only the directory is lost
	return strings.TrimSpace(strings.TrimPrefix(string(text), "\uFEFF"))
}
