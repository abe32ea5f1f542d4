package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Reader reads payloads with some knowledge of who sends them. The zero value
// knows the tools of every host.
type Reader struct {
	// Format is the one that the hook was installed with. It settles what hosts disagree
	// on, such as which shell a tool named Bash runs on Windows.
	Format Format
	// Getenv, if set, finds out which host is running the hook.
	Getenv func(string) string
	// Tools gives the kinds of more tools, by their exact names. It overrides the hosts'
	// own names, and the kind "" makes a tool be ignored.
	Tools map[string]ToolKind
}

const (
	// maxPayload is large because a payload may carry the tool's output.
	maxPayload = 16 << 20
	// maxArguments leaves room for the escapes in the longest line that shellparse reads.
	maxArguments = 256 << 10
	// maxItems bounds the commands, patterns or files in one use of a tool.
	maxItems = 256
)

var (
	errEmpty     = errors.New("there is no input")
	errBinary    = errors.New("the input is not UTF-8 text")
	errTooLarge  = errors.New("past a limit: the input has more than 16 MiB")
	errArguments = errors.New("past a limit: the tool's arguments have more than 256 KiB or 256 items")
)

// Read reads any host's JSON payload, or a bare command line.
// It returns as soon as a JSON value is complete, since some hosts leave the pipe open.
// Fields that it doesn't know, or that have an unexpected type, are ignored.
func (r Reader) Read(in io.Reader) (Payload, error) {
	limited := &io.LimitedReader{R: in, N: maxPayload + 1}
	p, err := r.read(bufio.NewReader(limited))
	if limited.N == 0 {
		return Payload{}, errTooLarge
	}
	return p, err
}

func (r Reader) read(in *bufio.Reader) (Payload, error) {
	next, err := skipSpace(in)
	switch {
	case errors.Is(err, io.EOF):
		return Payload{}, errEmpty
	case err != nil:
		return Payload{}, err
	case next != '{' || isShellBlock(in):
		return readLine(in)
	}
	var text json.RawMessage
	if err := json.NewDecoder(in).Decode(&text); err != nil {
		return Payload{}, fmt.Errorf("the payload is not complete JSON: %w", err)
	}
	return r.payload(gjson.ParseBytes(text).Map())
}

// isShellBlock reports whether a word follows the opening brace, as in { rg Foo; }.
func isShellBlock(in *bufio.Reader) bool {
	for n := 2; ; n++ {
		start, err := in.Peek(n)
		if rest := bytes.TrimSpace(start[1:]); err != nil || len(rest) > 0 {
			return err == nil && rest[0] != '"' && rest[0] != '}'
		}
	}
}

func readLine(in io.Reader) (Payload, error) {
	line, err := io.ReadAll(in)
	switch {
	case err != nil:
		return Payload{}, err
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		return Payload{}, errBinary
	}
	return Payload{Calls: []nudge.Call{{Line: strings.TrimRight(string(line), "\r\n")}}}, nil
}

// skipSpace passes white space and byte order marks, and returns the character that is next.
func skipSpace(in *bufio.Reader) (rune, error) {
	for {
		r, _, err := in.ReadRune()
		if err != nil {
			return 0, err
		}
		if !strings.ContainsRune(" \t\r\n\uFEFF", r) {
			return r, in.UnreadRune()
		}
	}
}
