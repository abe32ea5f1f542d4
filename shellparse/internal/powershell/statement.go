package powershell

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// unreadKeywords begin statements that this parser leaves to script files.
const unreadKeywords wordlist.List = `begin class clean configuration data define dynamicparam end enum from parallel
	param process sequence trap using var workflow`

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
	case "do":
		parts = p.doClauses()
	case "for":
		parts = p.forClauses()
	case "foreach":
		parts = p.foreachClauses()
	case "switch":
		parts = p.switchClauses()
	case "try":
		parts = p.tryClauses()
	case "function", "filter":
		parts = p.function()
		return p.node(Function, start, keyword, parts...)
	case "break", "continue":
		p.skipSpace()
		if !endsCommand(p.peek()) {
			p.fail("labels are not read")
		}
	case "exit", "return", "throw":
		p.skipSpace()
		if !endsCommand(p.peek()) {
			parts = []*Node{p.chain()}
		}
	default:
		p.backTo(start)
		if unreadKeywords.Has(keyword) || p.at(":") {
			p.fail("this kind of statement is not read")
		}
		return p.chain()
	}
	return p.node(Control, start, keyword, parts...)
}

// parenthesised reads a pipeline in parentheses.
func (p *parser) parenthesised() *Node {
	p.expect("(")
	p.skipLines()
	inner := p.chain()
	p.expect(")")
	return inner
}

func (p *parser) test() *Node {
	start := p.pos
	condition := p.parenthesised()
	return p.node(Test, start, "", condition)
}

func (p *parser) body() *Node {
	start := p.pos
	p.expect("{")
	statements := p.statements()
	p.expect("}")
	return p.node(Body, start, "", statements...)
}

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

func (p *parser) doClauses() []*Node {
	body := p.body()
	if !p.takeKeyword("while") && !p.takeKeyword("until") {
		p.fail("expected while or until")
	}
	return []*Node{body, p.test()}
}

func (p *parser) forClauses() (parts []*Node) {
	p.expect("(")
	for clause := range 3 {
		p.skipLines()
		if !endsCommand(p.peek()) {
			parts = append(parts, p.chain())
		}
		if clause < 2 {
			p.take(";")
		}
	}
	p.expect(")")
	return append(parts, p.body())
}

// foreachClauses returns the loop's variable, its items and its body.
func (p *parser) foreachClauses() []*Node {
	p.expect("(")
	p.skipLines()
	start := p.pos
	p.requireVariable()
	variable := p.node(Variable, start, "")
	if !p.takeKeyword("in") {
		p.fail("expected in")
	}
	p.skipLines()
	items := p.chain()
	p.expect(")")
	return []*Node{variable, items, p.body()}
}

func (p *parser) switchClauses() []*Node {
	const options wordlist.List = "casesensitive exact regex wildcard"
	for p.skipLines(); p.take("-"); p.skipSpace() {
		if !options.Has(p.keyword()) {
			p.fail("this option of switch is not read")
		}
	}
	if !p.at("(") {
		p.fail("expected (")
	}
	parts := []*Node{p.parenthesised()}
	p.expect("{")
	for {
		p.skipLines()
		parts = append(parts, p.argument(), p.body())
		p.skipSeparators()
		if p.err != nil || p.take("}") {
			return parts
		}
	}
}

func (p *parser) tryClauses() []*Node {
	parts := []*Node{p.body()}
	for p.takeKeyword("catch") {
		for p.skipLines(); p.at("["); p.skipLines() {
			p.typeName()
			p.skipLines()
			p.take(",")
		}
		parts = append(parts, p.body())
	}
	if p.takeKeyword("finally") {
		last := p.body()
		last.Text = "finally"
		parts = append(parts, last)
	}
	if len(parts) == 1 {
		p.fail("expected catch or finally")
	}
	return parts
}

func (p *parser) function() (parts []*Node) {
	p.skipLines()
	if p.while(func(r rune) bool { return isName(r) || isOneOf(r, "-:.") }) == "" {
		p.fail("expected the function's name")
	}
	p.skipLines()
	if p.at("(") {
		parts = p.parameters()
	}
	return append(parts, p.block())
}

// parameters reads a declaration such as ([int]$a, $b = 1).
func (p *parser) parameters() []*Node {
	p.expect("(")
	var defaults []*Node
	for p.skipLines(); p.err == nil && !p.at(")"); p.skipLines() {
		for ; p.at("["); p.skipLines() {
			p.typeName()
		}
		p.requireVariable()
		p.skipLines()
		if p.take("=") {
			p.skipLines()
			defaults = append(defaults, p.expression(commaEnds))
		}
		p.skipLines()
		if !p.take(",") {
			break
		}
	}
	p.expect(")")
	return defaults
}

// block reads a script block, which unlike a body may declare parameters.
func (p *parser) block() *Node {
	start := p.pos
	p.expect("{")
	var parts []*Node
	if p.takeKeyword("param") {
		defaults := p.parameters()
		parts = []*Node{p.node(Function, start, "param", defaults...)}
	}
	parts = append(parts, p.statements()...)
	p.expect("}")
	return p.node(Block, start, "", parts...)
}
