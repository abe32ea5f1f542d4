package powershell

import (
	"strings"
)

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

func (p *parser) singleQuoted(value *template) {
	for p.next(); p.inQuotes('\''); {
		value.WriteString(p.next())
	}
}

func (p *parser) doubleQuoted(value *template) {
	for p.next(); p.inQuotes('"'); {
		p.expand(value, false)
	}
}

// inQuotes passes the closing quote if it is next, and reports whether the string goes
// on. Two quotes stand for the second of them.
func (p *parser) inQuotes(quote rune) bool {
	switch p.peek() {
	case end:
		p.fail("a string lacks its closing quote")
		return false
	case quote:
		p.next()
		return p.peek() == quote
	}
	return true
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
		case quote == '"':
			p.expand(value, true)
		default:
			value.WriteString(p.next())
		}
	}
}

func (p *parser) takeNewline() bool { return p.take("\r\n") || p.take("\n") || p.take("\r") }

// expand reads one character, escape, variable or $(…) of text in which those count.
func (p *parser) expand(value *template, inHereString bool) {
	var part *Node
	switch {
	case p.at("`") && p.peekSecond() != end:
		value.WriteString(p.escape())
		return
	case p.at("$("):
		part = p.embedded(inHereString)
	case p.atVariable():
		part = p.variable()
	default:
		value.WriteString(p.next())
		return
	}
	value.WriteString(part.Source)
	value.parts = append(value.parts, part)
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

// embedded reads the $(…) in a string. PowerShell finds its end by counting parentheses,
// even those in quotes, and unescapes its double quotes before it parses it.
func (p *parser) embedded(inHereString bool) *Node {
	start := p.pos
	p.pos += len("$(")
	var script strings.Builder
	for open := 1; open > 0; {
		switch r := p.peek(); {
		case r == end:
			p.fail("a $( lacks its )")
			return p.node(Group, start, "")
		case r == '(':
			open++
		case r == ')':
			open--
		case (r == '`' || r == '"') && !inHereString && p.peekSecond() == '"':
			p.next()
		}
		script.WriteString(p.next())
	}
	// The text of each level is copied, so a level counts as several.
	const levelCost = 10
	inner := parser{src: script.String(), depth: p.depth + levelCost, nodes: p.nodes}
	statements := inner.statements()
	inner.expect(")")
	if inner.pos < len(inner.src) {
		inner.fail("unexpected )")
	}
	p.nodes = inner.nodes
	if inner.err != nil {
		p.stop(inner.err)
	}
	return p.node(Group, start, "", statements...)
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
