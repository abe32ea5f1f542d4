package powershell

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// primary reads a value without its operators.
func (p *parser) primary() *Node {
	p.enter()
	defer p.leave()
	start := p.pos
	var value template
	switch r := p.peek(); {
	case r == '\'':
		p.singleQuoted(&value)
	case r == '"':
		p.doubleQuoted(&value)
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
			parts = append(parts, p.expression(commaEnds))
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

// typeName passes a type in brackets, such as [List[string]].
func (p *parser) typeName() {
	p.expect("[")
	p.typeInside()
	p.expect("]")
}

func (p *parser) typeInside() {
	p.enter()
	defer p.leave()
	p.skipSpace()
	if !unicode.IsLetter(p.peek()) {
		p.fail("expected a type's name")
	}
	p.while(func(r rune) bool { return isName(r) || isOneOf(r, ".+`") })
	for p.take("[") {
		// The brackets hold a generic type's arguments, or an array's commas.
		for more := p.while(func(r rune) bool { return r == ',' }) == "" && !p.at("]"); more; more = p.take(",") {
			p.skipSpace()
			if p.at("[") {
				p.typeName()
			} else {
				p.typeInside()
			}
		}
		p.expect("]")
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
