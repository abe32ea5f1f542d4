package cymbal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const (
	maxSourceRead = 4 << 20 // of one file; cymbal indexes none that large
	maxLines      = 2000    // of one definition
	maxText       = 1 << 10
)

// A fileReader adds to places what only their files can show: whether they have changed,
// a Go method's receiver, or whether a C struct has a body.
type fileReader struct {
	root      string
	isIgnored func(file string) bool

	// These are of the last file, since places come file by file.
	file    string
	text    []byte
	info    os.FileInfo // nil if it is gone
	ignored bool
}

// describe returns a row as a place, unless its file is gone.
func (r *fileReader) describe(row row, withText bool) (p nudge.Place, exists bool) {
	p = row.Place
	if p.File != r.file {
		r.load(p.File, withText)
	}
	if r.info == nil {
		return p, false
	}
	p.Ignored, p.Stale = r.ignored, r.info.ModTime().UnixNano() != row.modified || r.info.Size() != row.size
	if withText && !p.Stale {
		var lines, preamble []string
		lines, p.Bytes = linesOf(r.text, p)
		preamble, p.Text = splitAtName(lines, p.Name)
		p.Stub = isStub(p, preamble) || strings.HasSuffix(p.File, ".h") && !endsWithItsBrace(lines)
		p.Stale = p.Text == "" // an edit within one tick of the clock can keep both the time and the size
	}
	return p, true
}

func (r *fileReader) load(file string, withText bool) {
	r.file, r.text, r.info = file, nil, nil
	path := filepath.Join(r.root, file)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(file) {
		return
	}
	if withText && info.Size() <= maxSourceRead {
		r.text, _ = os.ReadFile(path)
		info, _ = os.Lstat(path) // again, in case it changed while it was read
	}
	r.info, r.ignored = info, r.isIgnored(file)
}

// linesOf returns a place's lines, as far as maxLines, and their size.
func linesOf(text []byte, p nudge.Place) (lines []string, size int) {
	number, last := 0, min(max(p.Line, p.EndLine), p.Line+maxLines)
	for line := range bytes.Lines(text) {
		number++
		if number > last {
			break
		}
		if number >= p.Line {
			lines = append(lines, string(bytes.TrimRight(line[:min(len(line), maxText)], "\r\n")))
			size += len(line)
		}
	}
	return lines, size
}

// splitAtName returns the line that declares a name, and the lines before it. Those are
// decorators or attributes, whose arguments may have the name too. So a line with the name
// outside brackets is preferred.
func splitAtName(lines []string, name string) (preamble []string, line string) {
	depth, inBrackets := 0, -1
	for i, text := range lines {
		for at := range len(text) {
			switch c := text[at]; {
			case c == '(' || c == '[':
				depth++
			case c == ')' || c == ']':
				depth--
			case !hasNameAt(text, name, at):
			case depth <= 0:
				return lines[:i], text
			case inBrackets < 0:
				inBrackets = i
			}
		}
	}
	if inBrackets < 0 {
		return nil, ""
	}
	return lines[:inBrackets], lines[inBrackets]
}

// hasNameAt reports whether a name stands at an offset as a whole word, and not as a
// decorator such as @size.setter.
func hasNameAt(line, name string, at int) bool {
	after, ok := strings.CutPrefix(line[at:], name)
	return ok && (at == 0 || !isWordByte(line[at-1]) && line[at-1] != '@') && (after == "" || !isWordByte(after[0]))
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

const (
	cTypes wordlist.List = "struct union enum class"

	constructorModifiers wordlist.List = "explicit inline constexpr virtual"
)

// isStub reports whether cymbal lists a place as the name's definition, though it is none.
func isStub(p nudge.Place, preamble []string) bool {
	switch isC := source.HasType(p.File, "cpp"); {
	case isC && cTypes.Has(p.Kind):
		// Cymbal lists every "struct conn", also in a parameter. Only a definition has a body.
		head, _, hasBrace := strings.Cut(p.Text, "{")
		hasBody := hasBrace && strings.Contains(head, p.Name) && !strings.ContainsAny(head, "()=*")
		return p.EndLine <= p.Line && !hasBody
	case isC && p.Kind == "function":
		// It may miss a class and list its constructor. A function's return type may be on the line above.
		return len(preamble) == 0 && isConstructor(p)
	}
	return slices.ContainsFunc(preamble, isOverload)
}

// endsWithItsBrace reports whether a definition's first brace is closed on its last line.
// Cymbal parses a C++ header as C, and may then run one definition into the next.
func endsWithItsBrace(lines []string) bool {
	depth := 0
	for i, line := range lines {
		depth += strings.Count(line, "{") - strings.Count(line, "}")
		if depth <= 0 && strings.Contains(line, "}") {
			return i == len(lines)-1
		}
	}
	return depth == 0
}

// isConstructor reports whether a place's line starts as a C++ constructor or destructor does.
func isConstructor(p nudge.Place) bool {
	before, _, found := strings.Cut(p.Text, p.Name+"(")
	for word := range strings.FieldsFuncSeq(before, func(r rune) bool { return strings.ContainsRune(" \t:~", r) }) {
		if word != p.Name && !constructorModifiers.Has(word) {
			return false
		}
	}
	return found
}

// isOverload reports whether a line is the decorator of one of a Python function's signatures.
func isOverload(line string) bool {
	line = strings.TrimSpace(line)
	return line == "@overload" || strings.HasPrefix(line, "@") && strings.HasSuffix(line, ".overload")
}
