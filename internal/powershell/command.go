package powershell

import (
	"strings"
	"unicode"
)

// command reads a command's name, arguments and redirections.
func (p *parser) command() *Node {
	hasOperator := p.at("&") && !p.at("&&") || p.atLoneDot()
	if hasOperator {
		p.next()
		p.skipSpace()
	}
	if isOneOf(p.peek(), "-*]") {
		p.fail("expected a command's name")
	}
	name := p.argument()
	if !hasOperator && name.Kind == Template {
		name.Kind, name.Parts = Bare, nil // Without an operator, a name's variables are text.
	}
	command := around(Command, name)
	parametersEnded := false
	for p.skipSpace(); !endsCommand(p.peek()); p.skipSpace() {
		var part *Node
		switch start := p.pos; {
		case p.atRedirect():
			p.redirect(command)
			continue
		case p.atDashes():
			p.pos += len("--")
			part = p.node(Parameter, start, "--")
			if parametersEnded {
				part.Kind = Bare
			}
			parametersEnded = true
		case p.atParameter():
			part = p.parameter(parametersEnded)
		default:
			part = p.list()
		}
		command.Parts = append(command.Parts, part)
	}
	return command
}

// atLoneDot reports whether a dot is next that is a word or an operator by itself.
func (p *parser) atLoneDot() bool {
	return p.at(".") && (endsWord(p.peekSecond()) || p.at(".$") || p.at(`."`) || p.at(".'"))
}

// atDashes reports whether the "--" that ends the parameters is next.
func (p *parser) atDashes() bool { return p.at("--") && endsWord(p.peekAt(len("--"))) }

func (p *parser) atParameter() bool {
	second := p.peekSecond()
	return p.peek() == '-' && (unicode.IsLetter(second) || second == '_' || second == '?') && !p.atQuotedFlag()
}

func inParameter(r rune) bool { return !endsWord(r) && !isOneOf(r, `.[:'"`) }

// atQuotedFlag reports whether a word such as -g'*.go' is next, which is no parameter.
func (p *parser) atQuotedFlag() bool {
	defer p.backTo(p.pos)
	p.while(inParameter)
	return isOneOf(p.peek(), `'"`)
}

// parameter reads -Name or -Name:value. As text, it takes no value.
func (p *parser) parameter(asText bool) *Node {
	start := p.pos
	p.while(inParameter)
	hasValue := p.take(":")
	name := p.src[start:p.pos]
	switch {
	case asText:
		return p.node(Bare, start, name)
	case !hasValue:
		return p.node(Parameter, start, name)
	}
	p.skipSpace()
	value := p.list()
	return p.node(Parameter, start, name, value)
}

// list reads an argument, or several that are joined by commas.
func (p *parser) list() *Node {
	start := p.pos
	items := []*Node{p.argument()}
	for p.takeAfterSpace(",") {
		p.skipLines()
		items = append(items, p.argument())
	}
	if len(items) == 1 {
		return items[0]
	}
	return p.node(List, start, "", items...)
}

// argument reads one value in a command.
func (p *parser) argument() *Node {
	start := p.pos
	switch r := p.peek(); {
	case r == '<':
		p.fail("PowerShell has no < operator")
	case endsCommand(r) || r == ',' || p.atDashes() || p.atRedirect():
		p.fail("expected an argument")
	case isOneOf(r, `'"({`) || p.at("$(") || p.atWholeVariable() || r == '@' && isOneOf(p.peekSecond(), `({'"`):
		return p.selections(p.primary())
	case r == '@' || r == '`' && p.peekSecond() == end:
		p.fail("unexpected " + p.next())
	case p.atLoneDot() || r == ']':
		return p.node(Bare, start, p.next())
	case p.atParameter():
		return p.parameter(true)
	}
	return p.word()
}

// atWholeVariable reports whether a variable is next that isn't just the start of a
// longer word, as it is in $dir/file.
func (p *parser) atWholeVariable() bool {
	if !p.atVariable() {
		return false
	}
	defer p.backTo(p.pos)
	continuations := ".[=:"
	if p.peekSecond() == '{' {
		continuations = ".["
	} else if isOneOf(p.peekSecond(), specialVariables) {
		continuations = ""
	}
	p.variable()
	return endsWord(p.peek()) || isOneOf(p.peek(), continuations)
}

// word reads text that doesn't start with a quote, though it may hold some.
func (p *parser) word() *Node {
	start := p.pos
	var value template
	if p.peek() == '-' && isName(p.peekSecond()) && !isDigit(p.peekSecond()) {
		value.WriteString(p.while(inParameter)) // Before the quote of -g'*.go', nothing is special.
	}
	for r := p.peek(); !endsWord(r); r = p.peek() {
		if isOneOf(r, `'"`) {
			p.quoted(&value)
		} else {
			p.character(&value, 0)
		}
	}
	if strings.HasPrefix(value.String(), "--%") {
		p.fail("what follows --% is not read")
	}
	return value.node(p, Bare, start)
}
