package powershell

import "strings"

// A template collects the value of a string or a word, and the expressions in it.
type template struct {
	strings.Builder
	parts []*Node
}

// node returns a Template, or a node of the given kind if the text is constant.
func (t *template) node(p *parser, constant Kind, start int) *Node {
	if len(t.parts) > 0 {
		return p.node(Template, start, t.String(), t.parts...)
	}
	return p.node(constant, start, t.String())
}

// quoted reads a string in single or double quotes. Two quotes stand for the second of them.
func (p *parser) quoted(value *template) {
	quote := p.peek()
	for p.next(); p.peek() != end; p.character(value, quote) {
		if p.peek() == quote {
			p.next()
			if p.peek() != quote {
				return
			}
		}
	}
	p.fail("a string lacks its closing quote")
}

// hereString reads @'…'@ or @"…"@, whose quotes stand at the end and the start of a line.
func (p *parser) hereString(value *template) {
	p.next()
	quote := p.peek()
	p.next()
	p.while(isBlank)
	if !p.takeNewline() {
		p.fail("a here-string must begin on the next line")
	}
	for newline, atLineStart := "", true; ; {
		if atLineStart && p.peek() == quote && p.peekSecond() == '@' {
			p.next()
			p.next()
			return
		}
		value.WriteString(newline) // The last line's end isn't part of the value.
		start := p.pos
		atLineStart = p.takeNewline()
		newline = p.src[start:p.pos]
		switch {
		case atLineStart:
		case p.peek() == end:
			p.fail("a here-string lacks its end")
			return
		default:
			p.character(value, quote)
		}
	}
}

func (p *parser) takeNewline() bool { return p.take("\r\n") || p.take("\n") || p.take("\r") }

// character reads one character of text. Unless that is in single quotes, it may be an escape,
// a variable or a $(…).
func (p *parser) character(value *template, quote rune) {
	switch expands := quote != '\''; {
	case expands && p.at("`") && p.peekSecond() != end:
		value.WriteString(p.escape())
	case expands && (p.at("$(") || p.atVariable()):
		part := p.primary()
		if readsOtherwise(part.Source) {
			p.fail("this $(…) is not read")
		}
		value.WriteString(part.Source)
		value.parts = append(value.parts, part)
	default:
		value.WriteString(p.next())
	}
}

// escape reads a backtick and what follows it.
func (p *parser) escape() string {
	const letters, meanings = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	p.next()
	escaped := p.next()
	if escaped == "u" {
		p.fail("a character's number is not read")
	}
	if i := strings.Index(letters, escaped); i >= 0 {
		return meanings[i : i+1]
	}
	return escaped
}

// readsOtherwise reports whether a $(…) means something else inside a string. There PowerShell
// finds its end by counting parentheses, even those in quotes, and unescapes its double quotes.
func readsOtherwise(source string) bool {
	return strings.Count(source, "(") != strings.Count(source, ")") || strings.Contains(source, `""`) || strings.Contains(source, "`\"")
}

// specialVariables are the one-character names, as in $?.
const specialVariables = "$?^"

func (p *parser) atVariable() bool {
	return p.at("$") && (isName(p.peekSecond()) || isOneOf(p.peekSecond(), specialVariables+":{"))
}

// variable reads $name, $drive:name or ${any name}.
func (p *parser) variable() *Node {
	start := p.pos
	p.expect("$")
	var name string
	switch {
	case isOneOf(p.peek(), specialVariables):
		name = p.next()
	case p.take("{"):
		name = p.while(func(r rune) bool { return !isOneOf(r, "{}`") })
		if !p.take("}") {
			p.fail("expected }")
		}
	default:
		name = p.while(func(r rune) bool { return isName(r) || r == '?' || r == ':' && !p.at("::") })
	}
	if name == "" || strings.HasSuffix(name, ":") {
		p.fail("expected a variable's name")
	}
	return p.node(Variable, start, "")
}
