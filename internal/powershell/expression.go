package powershell

import (
	"strings"
	"unicode"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

const (
	unaryOperators wordlist.List = "+ - ! ++ -bnot -join -not -split"

	// These also have forms that start with c or i, which say whether case matters.
	comparisons   wordlist.List = "-contains -eq -ge -gt -in -le -like -lt -match -ne -notcontains -notin -notlike -notmatch"
	caseOperators               = comparisons + " -replace -split"
)

// precedence has the binary operators, from those that bind least.
var precedence = [...]wordlist.List{
	"-and -or -xor -band -bor -bxor",
	caseOperators + " -as -is -isnot -join -shl -shr",
	"?? + - * / % -f ..",
	",",
}

// These stand for a kind of operator, as the Text of an Operation.
const (
	Not  = "!"  // ! or -not
	Step = "++" // ++ or --, on either side
	cast = "[]" // [type]value
)

// atExpression reports whether a statement or stage starts with a value, and not with
// a command's name.
func (p *parser) atExpression() bool {
	return isOneOf(p.peek(), `'"({[@!,+-`) || p.at("$(") || p.atVariable() || p.number() != ""
}

// expression reads operands and the operators between them.
func (p *parser) expression() *Node { return p.operation(0) }

// operation reads an expression whose operators are from a level of precedence, or a later one.
func (p *parser) operation(level int) *Node {
	if level == len(precedence) {
		return p.operand()
	}
	start, last := p.pos, ""
	parts := []*Node{p.operation(level + 1)}
	for {
		after := p.pos
		p.skipSpace()
		operator := p.operator()
		if !precedence[level].Has(operator) {
			p.backTo(after)
			break
		}
		p.skipLines()
		parts, last = append(parts, p.operation(level+1)), operator
	}
	switch last {
	case "":
		return parts[0]
	case ",":
		return p.node(List, start, "", parts...)
	}
	return p.node(Operation, start, last, parts...)
}

// operator passes what may be an operator, and returns it. A word is returned in lower case,
// without the c or i that may start it.
func (p *parser) operator() string {
	first, second := p.peek(), p.peekSecond()
	switch {
	case first == '-' && unicode.IsLetter(second):
		p.next()
		word := strings.ToLower(p.while(unicode.IsLetter))
		if isOneOf(rune(word[0]), "ci") && caseOperators.Has("-"+word[1:]) {
			word = word[1:]
		}
		return "-" + word
	case second == '=' || p.at("??=") || p.atRedirect(): // These end an expression.
		return ""
	case first == second && isOneOf(first, "+-.?"):
		p.next()
		p.next()
		return string(first) + string(second)
	}
	p.next()
	return string(first)
}

// operand reads a value with its unary operators.
func (p *parser) operand() *Node {
	p.enter()
	defer p.leave()
	start, operator := p.pos, cast
	if p.at("[") {
		p.typeName()
		if p.at("::") || p.at(".") || !p.atCastOperand() {
			return p.selections(p.node(Operation, start, ""))
		}
	} else {
		operator = p.operator()
	}
	switch {
	case operator == "-not":
		operator = Not
	case operator == "--":
		operator = Step
	case operator != cast && !unaryOperators.Has(operator):
		p.backTo(start)
		return p.stepped(p.selections(p.primary()))
	}
	p.skipLines()
	inner := p.operand()
	if operator == Step {
		p.requireAssignable(inner)
	}
	return p.node(Operation, start, operator, inner)
}

// stepped reads the ++ or -- that may follow a value.
func (p *parser) stepped(value *Node) *Node {
	start := p.pos - len(value.Source)
	if !p.takeAfterSpace("++") && !p.takeAfterSpace("--") {
		return value
	}
	p.requireAssignable(value)
	return p.node(Operation, start, Step, value)
}

// atCastOperand reports whether the type that was just read converts a value.
func (p *parser) atCastOperand() bool {
	defer p.backTo(p.pos)
	p.skipSpace()
	if p.peek() == '-' && unicode.IsLetter(p.peekSecond()) {
		return unaryOperators.Has(p.operator())
	}
	return p.peek() != ',' && p.atExpression()
}
