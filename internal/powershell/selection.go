package powershell

import (
	"strings"
	"unicode"
)

// selections reads the indexes, properties and method calls that follow a value.
func (p *parser) selections(value *Node) *Node {
	start, depth := p.pos-len(value.Source), p.depth
	defer func() { p.depth = depth }()
	for p.err == nil {
		from, parts := p.pos, []*Node{value}
		isIndex := p.take("[")
		switch {
		case isIndex:
			p.skipLines()
			parts = append(parts, p.expression())
			p.expect("]")
		case !p.takeMemberOperator():
			return value
		case isOneOf(p.peek(), `'"($`):
			parts = append(parts, p.primary())
		default:
			p.name()
		}
		kind, text := Selection, p.src[from:p.pos]
		if !isIndex && isOneOf(p.peek(), "({") {
			kind, text = Call, strings.ToLower(strings.TrimLeft(text, ".:?"))
			parts = append(parts, p.methodArguments()...)
		}
		value = p.node(kind, start, text, parts...)
		p.enter() // Each selection makes the tree one level deeper.
	}
	return value
}

// takeMemberOperator passes the dot or the :: before a member's name.
func (p *parser) takeMemberOperator() bool {
	isWordEnd := p.peekSecond() == end || unicode.IsSpace(p.peekSecond())
	return p.take("::") || p.take("?.") || !p.at("..") && !isWordEnd && p.take(".")
}

// methodArguments reads them as one expression, in which commas make a list.
func (p *parser) methodArguments() (arguments []*Node) {
	p.expect("(")
	p.skipLines()
	if !p.at(")") {
		arguments = append(arguments, p.expression())
	}
	p.expect(")")
	return arguments
}

// name passes the name of a member or a key.
func (p *parser) name() {
	if isDigit(p.peek()) || p.while(isName) == "" {
		p.fail("expected a name")
	}
}
