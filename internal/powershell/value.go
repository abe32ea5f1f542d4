package powershell

import (
	"regexp"
	"strings"
	"sync"
)

// primary reads a value without its operators.
func (p *parser) primary() *Node {
	p.enter()
	defer p.leave()
	start := p.pos
	var value template
	switch r := p.peek(); {
	case isOneOf(r, `'"`):
		p.quoted(&value)
	case r == '@' && isOneOf(p.peekSecond(), `'"`):
		p.hereString(&value)
	case r == '(':
		inner := p.parenthesised()
		return p.node(Group, start, "", inner)
	case p.take("$(") || p.take("@("):
		statements := p.statements()
		p.expect(")")
		return p.node(Group, start, "", statements...)
	case p.take("@{"):
		entries := p.entries()
		return p.node(Operation, start, "", entries...)
	case r == '{':
		return p.braced(Block)
	case p.atVariable():
		return p.variable()
	case p.number() != "":
		p.take(p.number())
		return p.node(Bare, start, p.src[start:p.pos])
	default:
		p.fail("expected a value")
	}
	return value.node(p, Quoted, start)
}

// entries reads the keys and values of a hash table, and its closing brace.
func (p *parser) entries() (parts []*Node) {
	for p.skipLines(); p.err == nil && !p.take("}"); p.skipSeparators() {
		if p.atExpression() {
			parts = append(parts, p.operand())
		} else {
			p.name()
		}
		if !p.takeAfterSpace("=") {
			p.fail("expected =")
		}
		p.skipLines()
		parts = append(parts, p.statement())
	}
	return parts
}

// typeSyntax matches a type in brackets, such as [int], [string[]] or [Dictionary[string, int]].
var typeSyntax = sync.OnceValue(func() *regexp.Regexp {
	const name = `\pL[\w.]*(\[\])?`
	return regexp.MustCompile(`^\[` + name + `(\[` + name + `(, ?` + name + `)*\])?\]`)
})

// typeName passes a type.
func (p *parser) typeName() {
	name := typeSyntax().FindString(p.src[p.pos:])
	p.take(name)
	if name == "" {
		p.fail("expected a type")
	}
}

// numberSyntax matches a number with its suffixes, such as 0xFF, 1.5e3 or 10MB.
var numberSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0x[[:xdigit:]]*|(\d+\.?\d*|\.\d+)([eE]\d+)?)[dDlL]?([kKmMgGtTpP][bB])?`)
})

// number returns the number that is next. It returns "" for a word such as 7z.
func (p *parser) number() string {
	if !isDigit(p.peek()) && !p.at(".") {
		return ""
	}
	number := numberSyntax().FindString(p.src[p.pos:])
	if strings.HasSuffix(number, ".") && p.at(number+".") { // 1..3 is a range.
		number = strings.TrimSuffix(number, ".")
	}
	if next := p.peekAt(len(number)); !endsWord(next) && !isOneOf(next, "!#%*+-./<=>]") {
		return ""
	}
	return number
}
