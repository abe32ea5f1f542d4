package cymbal

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const (
	// maxSourceRead bounds the bytes that are looked through for one look-up.
	maxSourceRead = 16 << 20
	// maxPreamble bounds the lines of decorators that may come before a definition's name.
	maxPreamble = 100
	maxText     = 1 << 10
)

// A sourceReader adds to places what only their files can show. The index doesn't know a
// Go method's receiver, or whether a C struct has a body.
type sourceReader struct {
	budget int64
	// The file that was read last, since places tend to come file by file.
	path string
	text []byte
}

// describe returns a place of the project at root with its Text and Stub set.
func (s *sourceReader) describe(root string, p nudge.Place) nudge.Place {
	var preamble []string
	if p.Text == "" && root != "" && filepath.IsLocal(p.File) {
		preamble, p.Text = splitAtName(firstLines(s.read(filepath.Join(root, p.File)), p), p.Name)
	}
	p.Stub = isStub(p, preamble)
	return p
}

// read returns a file's text, or nil once the budget is spent.
func (s *sourceReader) read(path string) []byte {
	if path != s.path {
		s.path, s.text = path, nil
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() <= s.budget {
			s.text, _ = os.ReadFile(path)
		}
	}
	if s.budget -= int64(len(s.text)); s.budget < 0 {
		return nil
	}
	return s.text
}

// firstLines returns the lines of a place among which its name should be.
func firstLines(text []byte, p nudge.Place) (lines []string) {
	number, last := 0, p.Line+maxPreamble
	if p.EndLine >= p.Line {
		last = min(last, p.EndLine)
	}
	for line := range bytes.Lines(text) {
		if number++; number > last {
			break
		}
		if number >= p.Line {
			lines = append(lines, string(bytes.TrimRight(line[:min(len(line), maxText)], "\r\n")))
		}
	}
	return lines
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
	cFamily wordlist.List = ".c .h .cc .cpp .cxx .hh .hpp .hxx"
	cTypes  wordlist.List = "struct union enum class"

	constructorModifiers wordlist.List = "explicit inline constexpr virtual"
)

// isStub reports whether cymbal lists a place as the name's definition or call, though it is neither.
func isStub(p nudge.Place, preamble []string) bool {
	switch extension := path.Ext(p.File); {
	case cFamily.Has(extension) && cTypes.Has(p.Kind):
		// Cymbal lists every "struct conn", also in a parameter. Only a definition has a body.
		head, _, hasBrace := strings.Cut(p.Text, "{")
		hasBody := hasBrace && strings.Contains(head, p.Name) && !strings.ContainsAny(head, "()=*")
		return p.EndLine <= p.Line && !hasBody
	case extension == ".h" && p.Kind == "call":
		// It parses a .h file as C, in which a constructor's declaration looks like a call.
		return isConstructor(p)
	case cFamily.Has(extension) && p.Kind == "function":
		// It may miss a class and list its constructor. A function's return type may be on the line above.
		return len(preamble) == 0 && isConstructor(p)
	}
	return slices.ContainsFunc(preamble, isOverload)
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
