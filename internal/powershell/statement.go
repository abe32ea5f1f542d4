package powershell

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// unreadKeywords begin statements that this parser leaves to script files.
const unreadKeywords wordlist.List = `begin class clean configuration data define do dynamicparam end enum from parallel
	param process sequence switch trap using var workflow`

// statements reads up to a closing bracket or the end.
func (p *parser) statements() (list []*Node) {
	for {
		p.skipSeparators()
		if r := p.peek(); r == end || r == ')' || r == '}' {
			return list
		}
		list = append(list, p.statement())
	}
}

// keyword passes the next word and returns it in lower case, if it is only letters.
func (p *parser) keyword() string {
	start := p.pos
	if word := p.while(isName); endsWord(p.peek()) {
		return strings.ToLower(word)
	}
	p.backTo(start)
	return ""
}

// takeKeyword passes a keyword that continues a statement, perhaps on a later line.
func (p *parser) takeKeyword(word string) bool {
	start := p.pos
	p.skipLines()
	if p.keyword() == word {
		return true
	}
	p.backTo(start)
	return false
}

func (p *parser) statement() *Node {
	p.enter()
	defer p.leave()
	start := p.pos
	var parts []*Node
	keyword := p.keyword()
	switch keyword {
	case "if":
		parts = p.ifClauses()
	case "while":
		parts = []*Node{p.test(), p.body()}
	case "for":
		parts = []*Node{p.forHeader(), p.body()}
	case "foreach":
		parts = []*Node{p.foreachHeader(), p.body()}
	case "try":
		parts = p.tryClauses()
	case "function", "filter":
		return p.function()
	case "break", "continue":
		if p.result() != nil {
			p.fail("labels are not read")
		}
	case "exit", "throw":
		parts = []*Node{around(Test, p.result()...)}
	case "return":
		parts = p.result()
	default:
		p.backTo(start)
		if unreadKeywords.Has(keyword) || p.at(":") {
			p.fail("this kind of statement is not read")
		}
		return p.chain()
	}
	return p.node(Control, start, keyword, parts...)
}

// result reads the pipeline that may follow a keyword such as return.
func (p *parser) result() []*Node {
	p.skipSpace()
	if endsCommand(p.peek()) {
		return nil
	}
	return []*Node{p.chain()}
}

// parenthesised reads a pipeline in parentheses.
func (p *parser) parenthesised() *Node {
	p.expect("(")
	p.skipLines()
	inner := p.chain()
	p.expect(")")
	return inner
}

// braced reads statements in braces.
func (p *parser) braced(kind Kind) *Node {
	start := p.pos
	p.expect("{")
	statements := p.statements()
	p.expect("}")
	return p.node(kind, start, "", statements...)
}

func (p *parser) test() *Node { return around(Test, p.parenthesised()) }
func (p *parser) body() *Node { return p.braced(Body) }

func (p *parser) ifClauses() []*Node {
	parts := []*Node{p.test(), p.body()}
	for p.takeKeyword("elseif") {
		parts = append(parts, p.test(), p.body())
	}
	if p.takeKeyword("else") {
		parts = append(parts, p.body())
	}
	return parts
}

// forHeader reads a for loop's start, condition and step.
func (p *parser) forHeader() *Node {
	var parts []*Node
	for _, before := range [...]string{"(", ";", ";"} {
		p.expect(before)
		p.skipLines()
		parts = append(parts, p.chain())
	}
	p.expect(")")
	return around(Test, parts...)
}

// foreachHeader reads a foreach loop's variable and its items.
func (p *parser) foreachHeader() *Node {
	p.expect("(")
	p.skipLines()
	variable := p.variable()
	if !p.takeKeyword("in") {
		p.fail("expected in")
	}
	p.skipLines()
	items := p.chain()
	p.expect(")")
	return around(Test, variable, items)
}

func (p *parser) tryClauses() []*Node {
	parts := []*Node{p.braced(Group)}
	for p.takeKeyword("catch") {
		parts = append(parts, p.body())
	}
	if p.takeKeyword("finally") {
		parts = append(parts, p.braced(Group))
	}
	if len(parts) == 1 {
		p.fail("expected catch or finally")
	}
	return parts
}

// function reads a name, parameters such as ([int]$a, $b), and a body.
func (p *parser) function() *Node {
	p.skipLines()
	if p.while(func(r rune) bool { return isName(r) || isOneOf(r, "-:.") }) == "" {
		p.fail("expected the function's name")
	}
	if p.takeAfterSpace("(") {
		for more := !p.at(")"); more; more = p.takeAfterSpace(",") {
			p.skipLines()
			if p.at("[") {
				p.typeName()
			}
			p.variable()
		}
		p.expect(")")
	}
	return p.braced(Block)
}
