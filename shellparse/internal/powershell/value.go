package powershell

import "unicode"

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
		return p.block()
	case p.atVariable():
		return p.variable()
	case p.atNumber():
		p.number()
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
		if p.skipSpace(); !p.take("=") {
			p.fail("expected =")
		}
		p.skipLines()
		parts = append(parts, p.statement())
	}
	return parts
}

// typeName passes a type in brackets, such as [List[string]].
func (p *parser) typeName() {
	p.enter()
	defer p.leave()
	p.expect("[")
	p.typeInside()
	p.expect("]")
}

func (p *parser) typeInside() {
	p.enter()
	defer p.leave()
	if p.skipSpace(); !unicode.IsLetter(p.peek()) {
		p.fail("expected a type's name")
	}
	p.while(func(r rune) bool { return isName(r) || isOneOf(r, ".+`") })
	for p.take("[") {
		// The brackets hold a generic type's arguments, or an array's commas.
		for more := p.while(func(r rune) bool { return r == ',' }) == "" && !p.at("]"); more; more = p.take(",") {
			if p.skipSpace(); p.at("[") {
				p.typeName()
			} else {
				p.typeInside()
			}
		}
		p.expect("]")
	}
}

// atNumber reports whether a number is next, and not a word such as 7z.
func (p *parser) atNumber() bool {
	if !isDigit(p.peek()) && (!p.at(".") || !isDigit(p.peekSecond())) {
		return false
	}
	defer p.backTo(p.pos)
	p.number()
	return endsWord(p.peek()) || isOneOf(p.peek(), "!#%*+-./<=>]")
}

// number passes a number with its suffixes, such as 0xFF, 1.5e3 or 10MB.
func (p *parser) number() {
	if p.take("0x") {
		p.while(func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) })
	} else {
		if p.while(isDigit); !p.at("..") && p.take(".") {
			p.while(isDigit)
		}
		if isOneOf(p.peek(), "eE") && isDigit(p.peekSecond()) {
			p.next()
			p.while(isDigit)
		}
	}
	if isOneOf(p.peek(), "dDlL") {
		p.next()
	}
	if isOneOf(p.peek(), "kKmMgGtTpP") && isOneOf(p.peekSecond(), "bB") {
		p.pos += len("kb")
	}
}
