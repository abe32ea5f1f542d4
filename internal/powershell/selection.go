package powershell

import (
	"strings"
	"unicode"
)

// A mode says what a value is part of.
type mode bool

const (
	inCommand    mode = true
	inExpression mode = false
)

// selections reads the indexes, properties and method calls that follow a value.
func (p *parser) selections(value *Node, mode mode) *Node {
	start, depth := p.pos-len(value.Source), p.depth
	defer func() { p.depth = depth }()
	for p.err == nil {
		from, parts := p.pos, []*Node{value}
		isIndex := p.take("[")
		switch {
		case isIndex:
			p.skipLines()
			parts = append(parts, p.expression(commaJoins))
			p.expect("]")
		case !p.takeMemberOperator(mode):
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

func (p *parser) takeMemberOperator(mode mode) bool {
	start := p.pos
	if p.at("..") || !p.take(".") && !p.take("::") && !p.take("?.") {
		return false
	}
	if mode == inExpression {
		p.skipLines()
	} else if r := p.peek(); r == end || unicode.IsSpace(r) {
		p.backTo(start)
		return false
	}
	return true
}

func (p *parser) methodArguments() (arguments []*Node) {
	if p.at("{") { // $list.Where{…}
		return []*Node{p.primary()}
	}
	p.expect("(")
	p.skipLines()
	for more := !p.at(")"); more; more = p.take(",") {
		p.skipLines()
		arguments = append(arguments, p.expression(commaEnds))
		p.skipLines()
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
