package formats

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Payload is what a host tells a hook, whichever host it is.
type Payload struct {
	Event   string // as the host spells it, such as "PreToolUse"
	Source  string // why a session starts, such as "resume" or "compact"
	Moment  Moment // what Event and Source come to
	Session string
	Agent   string // the subagent within the session, if any
	Dir     string // the agent's working directory

	// Calls are the shell commands and searches in a tool call. There may be several.
	Calls []nudge.Call

	cursor bool
}

// DefaultDir gives the payload and its calls a working directory, if the host gave none.
func (p *Payload) DefaultDir(dir string) {
	p.Dir = cmp.Or(p.Dir, dir)
	for i := range p.Calls {
		p.Calls[i].Dir = p.Dir
	}
}

// maxPayload is large because a payload may carry the tool's output.
const maxPayload = 16 << 20

var (
	errEmpty    = errors.New("there is no input")
	errBinary   = errors.New("the input is not UTF-8 text")
	errTooLarge = errors.New("past a limit: the input has more than 16 MiB")
)

// Read reads any host's JSON payload, or a bare command line. It returns as soon
// as a JSON value is complete, since some hosts leave the pipe open. Fields that it
// doesn't know, or that have an unexpected type, are ignored.
func Read(r io.Reader) (Payload, error) {
	limited := &io.LimitedReader{R: r, N: maxPayload + 1}
	p, err := read(bufio.NewReader(limited))
	if limited.N == 0 {
		return Payload{}, errTooLarge
	}
	return p, err
}

func read(in *bufio.Reader) (Payload, error) {
	if err := skipSpace(in); errors.Is(err, io.EOF) {
		return Payload{}, errEmpty
	} else if err != nil {
		return Payload{}, err
	}
	if startsObject(in) {
		object, err := readMembers(json.NewDecoder(in), payloadKeys)
		if err != nil {
			return Payload{}, fmt.Errorf("the payload is not complete JSON: %w", err)
		}
		return newPayload(object), nil
	}
	line, err := io.ReadAll(in)
	if err != nil {
		return Payload{}, err
	}
	if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
		return Payload{}, errBinary
	}
	return Payload{Calls: []nudge.Call{{Line: strings.TrimRight(string(line), "\r\n")}}}, nil
}

const space = " \t\r\n"

// skipSpace skips white space and byte order marks.
func skipSpace(in *bufio.Reader) error {
	for {
		r, _, err := in.ReadRune()
		if err != nil {
			return err
		}
		if r != '\uFEFF' && !strings.ContainsRune(space, r) {
			return in.UnreadRune()
		}
	}
}

// startsObject tells JSON from a shell block, such as { rg Foo; }.
func startsObject(in *bufio.Reader) bool {
	for n := 1; ; n++ {
		head, err := in.Peek(n)
		if err != nil {
			return n > 1
		}
		if c := head[n-1]; head[0] != '{' || n > 1 && strings.IndexByte(space, c) < 0 {
			return head[0] == '{' && (c == '"' || c == '}')
		}
	}
}
