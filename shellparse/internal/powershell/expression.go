package powershell

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// The operators that are written as a dash and a word.
const (
	unaryWords  wordlist.List = "bnot csplit isplit join not split"
	binaryWords wordlist.List = "and as band bor bxor f is isnot join or shl shr xor"
	// These also have forms that start with c or i, which say whether case matters.
	comparisons wordlist.List = "contains eq ge gt in le like lt match ne notcontains notin notlike notmatch replace split"
)

// These stand for a kind of operator, as the Text of an Operation.
const (
	Cast = "[]" // [type]value
	Not  = "!"  // ! or -not
	Step = "++" // ++ or --, on either side
)

// A commaRule says what a comma does in an expression.
type commaRule bool

const (
	commaJoins commaRule = true  // It makes a list.
	commaEnds  commaRule = false // It separates a method's arguments or a function's parameters.
)

// atExpression reports whether a statement or stage starts with a value, and not with
// a command's name.
func (p *parser) atExpression() bool {
	return isOneOf(p.peek(), `'"({[@!,+-`) || p.at("$(") || p.atVariable() || p.number() != ""
}

// expression reads operands and the operators between them.
func (p *parser) expression(comma commaRule) *Node {
	start := p.pos
	parts := []*Node{p.operand(comma)}
	for {
		after := p.pos
		p.skipSpace()
		from := p.pos
		operator := p.binaryOperator(comma)
		if operator == "" {
			p.backTo(after)
			break
		}
		parts = append(parts, p.node(Operator, from, operator))
		p.skipLines()
		if operator == "?" {
			p.enter()
			parts = append(parts, p.expression(commaJoins))
			p.leave()
			from = p.pos
			p.expect(":")
			parts = append(parts, p.node(Operator, from, ":"))
			p.skipLines()
		}
		parts = append(parts, p.operand(comma))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	operator := parts[1].Text
	if slices.ContainsFunc(parts, func(n *Node) bool { return n.Kind == Operator && n.Text != operator }) {
		operator = ""
	}
	return p.node(Operation, start, operator, parts...)
}

// binaryOperator passes an operator and returns it, if one is next. A word is returned in lower
// case, without the c or i that may start it.
func (p *parser) binaryOperator(comma commaRule) string {
	start, r, second := p.pos, p.peek(), p.peekSecond()
	isAssignment := second == '=' || p.at("??=")
	isStep := isOneOf(r, "+-") && second == r
	switch {
	case r == '-' && unicode.IsLetter(second):
		word := p.operatorWord()
		if isOneOf(rune(word[0]), "ci") && comparisons.Has(word[1:]) {
			word = word[1:]
		}
		if binaryWords.Has(word) || comparisons.Has(word) {
			return "-" + word
		}
		p.backTo(start)
	case isAssignment || isStep || p.at("*>"):
	case p.take("..") || p.take("??"):
		return p.src[start:p.pos]
	case isOneOf(r, "+-*/%?") || r == ',' && comma == commaJoins:
		return p.next()
	}
	return ""
}

func (p *parser) operatorWord() string {
	p.next()
	return strings.ToLower(p.while(unicode.IsLetter))
}

// operand reads a value with its unary operators.
func (p *parser) operand(comma commaRule) *Node {
	p.enter()
	defer p.leave()
	start, operator := p.pos, ""
	switch r := p.peek(); {
	case r == '[':
		p.typeName()
		if p.at("::") || p.at(".") || !p.atCastOperand() {
			return p.selections(p.node(Operation, start, ""), inExpression)
		}
		operator = Cast
	case r == '-' && unicode.IsLetter(p.peekSecond()):
		if word := p.operatorWord(); word == "not" {
			operator = Not
		} else if !unaryWords.Has(word) {
			p.fail("expected a value")
		}
	case isOneOf(r, "+-") && p.peekSecond() == r:
		p.next()
		p.next()
		operator = Step
	case p.take("!"):
		operator = Not
	case isOneOf(r, "+-") || r == ',' && comma == commaJoins:
		p.next()
	default:
		return p.stepped(p.selections(p.primary(), inExpression))
	}
	p.skipLines()
	inner := p.operand(comma)
	if operator == Step && !isAssignable(inner) {
		p.fail("only a variable can be stepped")
	}
	return p.node(Operation, start, operator, inner)
}

// stepped reads the ++ or -- that may follow a value.
func (p *parser) stepped(value *Node) *Node {
	after := p.pos
	p.skipSpace()
	if !p.take("++") && !p.take("--") {
		p.backTo(after)
		return value
	}
	if !isAssignable(value) {
		p.fail("only a variable can be stepped")
	}
	return p.node(Operation, after-len(value.Source), Step, value)
}

// atCastOperand reports whether the type that was just read converts a value.
func (p *parser) atCastOperand() bool {
	defer p.backTo(p.pos)
	p.skipSpace()
	if p.peek() == '-' && unicode.IsLetter(p.peekSecond()) {
		return unaryWords.Has(p.operatorWord())
	}
	return p.peek() != ',' && p.atExpression()
}
