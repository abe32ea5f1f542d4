package pattern

import "strings"

// A Dialect is the language of a pattern.
type Dialect string

// The dialects. The last two match the names of files.
const (
	Perl       Dialect = ""
	Basic      Dialect = "basic"
	Extended   Dialect = "extended"
	Fixed      Dialect = "fixed"
	Glob       Dialect = "glob"
	FileRegexp Dialect = "file-regexp"
)

// ByName reports whether the dialect matches the names of files.
func (d Dialect) ByName() bool { return d == Glob || d == FileRegexp }

// translate rewrites a pattern in the syntax that regexp2 reads.
func translate(pattern string, dialect Dialect) string {
	posix := dialect == Basic || dialect == Extended
	var out strings.Builder
	// Without the anchors the optimiser drops FooBar from Foo|FooBar, and spends
	// time on ways to search quickly.
	out.WriteString(`\A(?:`)
	for rest, first := pattern, true; rest != ""; {
		text, n := rest[:1], 1
		switch c := rest[0]; {
		case c == '\\' && len(rest) > 1:
			text, n = translateEscape(rest[:2], dialect), 2
		case strings.HasPrefix(rest, "[[:<:]]"), strings.HasPrefix(rest, "[[:>:]]"): // BSD
			text, n = `\b`, len("[[:<:]]")
		case c == '[' && posix:
			text, n = translateBracket(rest)
		case c == '\n' && posix:
			text = "|"
		case dialect == Basic && isBasicLiteral(rest, first):
			out.WriteByte('\\')
		case c == '?' && endsMethodName(pattern[:len(pattern)-len(rest)], rest[1:]):
			text = `\?`
		case strings.HasPrefix(rest, "(?"):
			// The case flag would turn every letter into a set.
			n = len(rest) - len(strings.TrimLeft(rest[2:], "imsUu-"))
			text = rest[:n]
			if n > 2 {
				text = "(?m"
			}
		}
		out.WriteString(text)
		rest, first = rest[n:], text == "|" || text == "(" || text == "^" && first
	}
	out.WriteString(`)\z`)
	return out.String()
}

// endsMethodName reports whether the ? between two texts is meant as text, as in Ruby's
// def valid?. Agents seldom escape it. After an s it may make a plural optional.
func endsMethodName(before, after string) bool {
	name, isDefinition := strings.CutPrefix(strings.TrimLeft(before[strings.LastIndexByte(before, '|')+1:], `^\s* `), "def ")
	name = strings.TrimLeft(strings.TrimPrefix(name, "self"), `\.`)
	return isDefinition && name != "" && IsWord(name) && !strings.HasSuffix(name, "s") && (after == "" || after[0] == '|')
}

// basicOperators are operators in a basic expression only behind a backslash.
const basicOperators = "|(){}+?"

// isBasicLiteral reports whether rest starts with a character that is text in a
// basic expression, but not to regexp2. first is set at the start of a branch.
func isBasicLiteral(rest string, first bool) bool {
	switch rest[0] {
	case '*':
		return first
	case '^':
		return !first
	case '$':
		return len(rest) > 1 && !strings.HasPrefix(rest, `$\|`) && !strings.HasPrefix(rest, `$\)`)
	}
	return strings.IndexByte(basicOperators, rest[0]) >= 0
}

func translateEscape(escape string, dialect Dialect) string {
	switch c := escape[1]; {
	case c == '<' || c == '>':
		return `\b`
	case c == 'K':
		return ""
	case c == 'h':
		return `\s`
	case dialect == Basic && strings.IndexByte(basicOperators, c) >= 0:
		return escape[1:]
	}
	return escape
}

// translateBracket rewrites the POSIX bracket expression that rest starts with, in
// which a backslash is text, and returns its length.
func translateBracket(rest string) (string, int) {
	start := len(rest) - len(strings.TrimPrefix(rest[1:], "^"))
	for i := start; i < len(rest); i++ {
		if class := strings.Index(rest[i:], ":]"); strings.HasPrefix(rest[i:], "[:") && class > 0 {
			i += class + 1
		} else if rest[i] == ']' && i > start {
			return strings.ReplaceAll(rest[:i+1], `\`, `\\`), i + 1
		}
	}
	return rest, len(rest) // unclosed, which the parser will refuse
}
