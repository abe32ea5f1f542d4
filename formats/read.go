package formats

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Reader reads payloads with some knowledge of who sends them. The zero value
// knows the tools of every host.
type Reader struct {
	// Format is the one that the hook was installed with. It settles what hosts disagree
	// on, such as which shell a tool named Bash runs on Windows.
	Format Format
	// Getenv, if set, finds out which host is running the hook, and the project's
	// directory where the payload has none.
	Getenv func(string) string
	// Tools gives the kinds of more tools, by their exact names. It overrides the hosts'
	// own names, and the kind "" makes a tool be ignored.
	Tools map[string]ToolKind
}

// maxPayload is large because a payload may carry the tool's output.
const maxPayload = 16 << 20

var (
	errEmpty    = errors.New("there is no input")
	errBinary   = errors.New("the input is not UTF-8 text")
	errTooLarge = errors.New("past a limit: the input has more than 16 MiB")
	errLongLine = errors.New("past a limit: the line has more than 1 MiB")
)

// Read reads any host's JSON payload, or a bare command line, with the zero [Reader].
func Read(r io.Reader) (Payload, error) { return Reader{}.Read(r) }

// Read reads any host's JSON payload, or a bare command line. It returns as soon
// as a JSON value is complete, since some hosts leave the pipe open. Fields that it
// doesn't know, or that have an unexpected type, are ignored.
func (r Reader) Read(in io.Reader) (Payload, error) {
	limited := &io.LimitedReader{R: in, N: maxPayload + 1}
	p, err := r.read(bufio.NewReader(limited))
	if limited.N == 0 {
		return Payload{}, errTooLarge
	}
	return p, err
}

func (r Reader) read(in *bufio.Reader) (Payload, error) {
	if _, err := nextByte(in); errors.Is(err, io.EOF) {
		return Payload{}, errEmpty
	} else if err != nil {
		return Payload{}, err
	}
	_ = in.UnreadByte() // it can't fail right after a read
	if !startsObject(in) {
		return readLine(in)
	}
	object, err := readMembers(in, isPayloadKey)
	if errors.Is(err, errManyMembers) {
		return Payload{}, err
	} else if err != nil {
		return Payload{}, fmt.Errorf("the payload is not complete JSON: %w", err)
	}
	return r.payload(object)
}

func readLine(in io.Reader) (Payload, error) {
	line, err := io.ReadAll(io.LimitReader(in, maxValue+1))
	switch {
	case err != nil:
		return Payload{}, err
	case len(line) > maxValue:
		_, _ = io.Copy(io.Discard, in) // so that the sender doesn't fail on a closed pipe
		return Payload{}, errLongLine
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		return Payload{}, errBinary
	}
	return Payload{Calls: []nudge.Call{{Line: strings.TrimRight(string(line), "\r\n")}}}, nil
}

const (
	space         = " \t\r\n"
	byteOrderMark = "\uFEFF"
)

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// nextByte reads the next byte that is not white space or part of a byte order mark.
func nextByte(in *bufio.Reader) (byte, error) {
	for {
		c, err := in.ReadByte()
		if err != nil || !isSpace(c) && c != byteOrderMark[0] {
			return c, err
		}
		if c == byteOrderMark[0] {
			_ = in.UnreadByte() // it can't fail right after a read
			if head, _ := in.Peek(len(byteOrderMark)); string(head) != byteOrderMark {
				return in.ReadByte()
			}
			_, _ = in.Discard(len(byteOrderMark)) // Peek has buffered it
		}
	}
}

// startsObject tells JSON from a shell block, such as { rg Foo; }. After the brace,
// JSON has a quote or the closing brace.
func startsObject(in *bufio.Reader) bool {
	if head, _ := in.Peek(1); string(head) != "{" {
		return false
	}
	for n := 2; ; n++ {
		head, err := in.Peek(n)
		if err != nil { // a lone brace is reported as unfinished JSON
			return true
		}
		if c := head[n-1]; !isSpace(c) {
			return c == '"' || c == '}'
		}
	}
}
