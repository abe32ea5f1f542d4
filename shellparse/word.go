package shellparse

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// readWord removes a word's quotes. It doesn't use mvdan/sh's expand package,
// which would evaluate what has to stay unknown, and links os/user.
func readWord(word *syntax.Word, source string) Word {
	var unquoted strings.Builder // Quotes may stand inside a wildcard, as in ["a"].
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			unquoted.WriteString(lit.Value)
		}
	}
	hasBraces := syntax.SplitBraces(new(*word)) // It gets a copy, which it changes.
	w := Word{Glob: hasBraces || pattern.HasMeta(unquoted.String(), 0)}
	w.Text = w.parts(word.Parts, false, source)
	return w
}

func (w *Word) parts(parts []syntax.WordPart, quoted bool, source string) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(w.part(part, quoted, source))
	}
	return text.String()
}

// part returns the text of one part, and marks w for what it finds there.
func (w *Word) part(part syntax.WordPart, quoted bool, source string) string {
	switch part := part.(type) {
	case *syntax.Lit:
		return unescape(part.Value, quoted)
	case *syntax.SglQuoted:
		if !part.Dollar {
			return part.Value
		}
		text, ok := decodeC(part.Value)
		w.Unknown = w.Unknown || !ok
		return text
	case *syntax.DblQuoted:
		return w.parts(part.Parts, true, source)
	}
	w.Unknown = true
	end := min(part.End().Offset(), uint(len(source)))
	return source[min(part.Pos().Offset(), end):end]
}

// unescape removes backslashes. Between double quotes most of them are text.
func unescape(s string, quoted bool) string {
	var text strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (!quoted || strings.IndexByte("$`\"\\", s[i+1]) >= 0) {
			i++
		}
		text.WriteByte(s[i])
	}
	return text.String()
}

// decodeC reads the inside of $'…'. It fails on the escapes that Bash and Go read
// differently, such as \e and \x9.
func decodeC(s string) (string, bool) {
	var text []byte
	for rest := s; rest != ""; {
		switch {
		case rest[0] != '\\' || len(rest) == 1 || strings.IndexByte(`abceEfnrtuUvx01234567\'"?`, rest[1]) < 0:
			text, rest = append(text, rest[0]), rest[1:]
		case strings.IndexByte(`'"?`, rest[1]) >= 0:
			text, rest = append(text, rest[1]), rest[2:]
		default:
			r, multibyte, tail, err := strconv.UnquoteChar(rest, 0)
			if err != nil || r == 0 {
				return s, false
			}
			rest = tail
			if multibyte {
				text = append(text, string(r)...)
			} else {
				text = append(text, byte(r))
			}
		}
	}
	return string(text), true
}
