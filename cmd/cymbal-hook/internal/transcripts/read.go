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
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotTranscript is the error for a file that has no host's format.
var ErrNotTranscript = errors.New("it is not a transcript that can be read")

// maxRecord bounds memory. Hosts cut a tool's output far shorter, so only a record
// with several images comes near it.
const maxRecord = 16 << 20

// startSize is how much of a file is searched for its host, its session and its directory.
const startSize = 256 << 10

// Read gives each of a file's events to emit, in the order in which the model met them.
// It may leave out sessions that ended before since.
func Read(f File, since time.Time, emit func(Event)) (Summary, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return Summary{}, err
	}
	defer file.Close()
	in := bufio.NewReaderSize(decode(file), startSize)
	start, err := in.Peek(startSize)
	if len(bytes.TrimSpace(start)) == 0 && errors.Is(err, io.EOF) {
		return Summary{}, nil
	} else if len(start) == 0 {
		return Summary{}, err
	}
	h, record := identify(f.Host, string(start))
	if h.read == nil {
		return Summary{}, fmt.Errorf("%s: %w", f.Path, ErrNotTranscript)
	}
	s := source{in: in, path: f.Path, since: since, emit: emit, first: record, summary: Summary{Host: h.name}}
	s.base = Event{Host: h.name, Session: f.Path, Time: f.Modified, OmitsPrimer: h.omitsPrimer}
	err = h.read(&s)
	return s.summary, err
}

// decode follows a byte order mark, and takes it off.
func decode(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// identify returns the host with that name, or else the one whose signs are at the
// start of a file, along with the record that it went by.
func identify(name, start string) (host, value) {
	if strings.HasPrefix(start, "SQLite format 3\x00") {
		name = "opencode"
	} else if strings.Contains(start[:min(len(start), 64)], "\x00") { // compressed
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
	if s.first.Get("messages").Exists() {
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

// eachMessage reads a file that is one object, whose records are its "messages". A fault
// ends the file, and counts as one broken line.
func (s *source) eachMessage(take func(jsontext.Value)) (err error) {
	in := &io.LimitedReader{R: s.in, N: maxRecord}
	decoder := jsontext.NewDecoder(in, lenient()...)
	for err == nil && (decoder.StackDepth() != 2 || decoder.StackPointer() != "/messages") {
		_, err = decoder.ReadToken()
	}
	for err == nil && decoder.PeekKind() != ']' {
		in.N = maxRecord
		var text jsontext.Value
		text, err = decoder.ReadValue()
		if err == nil {
			take(text)
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure
	} else if err != nil {
		s.summary.Broken++
	}
	return nil
}

// readStart returns the text in the first n bytes of a regular file, or "". Reading a pipe
// would use it up, and opening one may never end.
func readStart(path string, n int64) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(decode(io.LimitReader(file, n)))
	return string(text)
}
