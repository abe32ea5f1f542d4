package transcripts

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Reader reads transcripts one after another, and uses the same memory for each.
type Reader struct {
	// Progress, if set, is told how many more bytes have been read.
	Progress func(bytes int)

	buffer *bufio.Reader
	line   []byte
}

// A Transcript is an open file whose host is known.
type Transcript struct {
	Host string
	// OmitsPrimer is set if the transcript wouldn't show a primer that the model had.
	OmitsPrimer bool

	file   *os.File
	source source
	read   func(*source) error
}

// ErrNotTranscript is the error for a file that has no host's format.
var ErrNotTranscript = errors.New("it is not a transcript that can be read")

const (
	bufferSize = 256 << 10
	utf8BOM    = "\xef\xbb\xbf"
)

// Open opens a transcript. Close it before opening the next. An empty file gives io.EOF.
func (r *Reader) Open(f File) (*Transcript, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	if r.buffer == nil {
		r.buffer = bufio.NewReaderSize(nil, bufferSize)
	}
	r.buffer.Reset(watched{file, r.Progress})
	if start, _ := r.buffer.Peek(len(utf8BOM)); string(start) == utf8BOM {
		_, _ = r.buffer.Discard(len(utf8BOM))
	}
	start, err := r.buffer.Peek(bufferSize)
	if len(bytes.TrimSpace(start)) > 0 {
		if h, keys, ok := identify(f.Host, start); ok {
			s := source{Reader: r, path: f.Path, isDocument: slices.Contains(keys, "messages")}
			s.base = Event{Session: f.Path, Time: f.Modified}
			return &Transcript{h.name, h.omitsRules, file, s, h.read}, nil
		}
		err = fmt.Errorf("%s: %w", f.Path, ErrNotTranscript)
	}
	file.Close()
	return nil, cmp.Or(err, io.EOF)
}

// Read gives each event to emit, in the order in which the model met them.
func (t *Transcript) Read(emit func(Event)) (Skipped, error) {
	t.source.emit = emit
	err := t.read(&t.source)
	return t.source.skipped, err
}

// Close closes the file.
func (t *Transcript) Close() error { return t.file.Close() }

// identify returns the host with that name, or else the one whose signs are at the
// start of a file, along with the keys of the record that it went by.
func identify(name string, start []byte) (_ host, keys []string, ok bool) {
	// A zero byte is never in JSON, and soon comes in compressed files and UTF-16.
	if bytes.IndexByte(start[:min(len(start), 64)], 0) >= 0 {
		return host{}, nil, false
	}
	const tries = 20 // the first lines may be damaged, or have no sign
	for range tries {
		keys = topKeys(start)
		for _, h := range hosts() {
			if h.name == name || name == "" && slices.ContainsFunc(keys, h.signs.Has) {
				return h, keys, true
			}
		}
		// An indented line is part of a document, and starts no record.
		_, start, _ = bytes.Cut(start, []byte("\n{"))
		start = append([]byte("{"), start...)
	}
	return host{}, nil, false
}

// topKeys returns the keys of the object that text starts with, as far as it goes.
func topKeys(text []byte) (keys []string) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), lenient())
	if token, _ := decoder.ReadToken(); token.Kind() != '{' {
		return nil
	}
	for decoder.PeekKind() == '"' {
		key, err := decoder.ReadToken()
		if err != nil {
			break
		}
		if keys = append(keys, strings.Clone(key.String())); decoder.SkipValue() != nil {
			break
		}
	}
	return keys
}

// watched tells progress of each read.
type watched struct {
	io.Reader
	progress func(int)
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if w.progress != nil {
		w.progress(n)
	}
	return n, err
}
