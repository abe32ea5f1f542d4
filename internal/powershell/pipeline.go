package powershell

import "strings"

// chain reads pipelines that are joined by && and ||, or an assignment.
func (p *parser) chain() *Node {
	start := p.pos
	first := p.firstStage()
	if operator := p.assignmentOperator(first); operator != "" {
		p.requireAssignable(first)
		p.skipLines()
		value := p.statement()
		return p.node(Assignment, start, operator, first, value)
	}
	links := []*Node{p.pipeline(first)}
	for p.at("&&") || p.at("||") {
		isOr := p.at("||")
		p.pos += len("||")
		p.skipLines()
		next := p.pipeline(p.firstStage())
		if isOr {
			next = around(Body, next)
		}
		links = append(links, next)
	}
	if !endsCommand(p.peek()) || p.at("&") {
		p.fail("expected the end of the statement")
	}
	return joined(Group, links)
}

// assignmentOperator passes the operator that assigns to target and returns it, if one is next.
func (p *parser) assignmentOperator(target *Node) string {
	if target.Kind == Command || target.streams != "" {
		return ""
	}
	for _, operator := range [...]string{"=", "+=", "-=", "*=", "/=", "%=", "??="} {
		if p.take(operator) {
			return operator
		}
	}
	return ""
}

// requireAssignable fails unless n may stand before = or beside ++.
func (p *parser) requireAssignable(n *Node) {
	if n.Kind == List || n.Kind == Operation && n.Text == cast {
		for _, part := range n.Parts {
			p.requireAssignable(part)
		}
	} else if n.Kind != Variable && n.Kind != Selection {
		p.fail("this can't be assigned to")
	}
}

// pipeline reads the stages that follow the first.
func (p *parser) pipeline(first *Node) *Node {
	stages := []*Node{first}
	for !p.at("||") && p.take("|") {
		p.skipLines()
		if p.atExpression() {
			p.fail("only the first stage of a pipeline may be an expression")
		}
		stages = append(stages, p.command())
	}
	return joined(Pipeline, stages)
}

// joined returns a node around several parts, or a lone part as it is.
func joined(kind Kind, parts []*Node) *Node {
	if len(parts) == 1 {
		return parts[0]
	}
	return around(kind, parts...)
}

func (p *parser) firstStage() *Node {
	if !p.atExpression() {
		return p.command()
	}
	stage := p.expression()
	for p.skipSpace(); p.atRedirect(); p.skipSpace() {
		p.redirect(stage)
	}
	return stage
}

func (p *parser) atRedirect() bool {
	return p.at(">") || isOneOf(p.peek(), "123456*") && p.peekSecond() == '>'
}

// redirect reads one of a stage's redirections, such as 2>&1 or >>file.
func (p *parser) redirect(stage *Node) {
	stream := "1"
	if !p.at(">") {
		stream = p.next()
	}
	p.take(">")
	if strings.Contains(stage.streams, stream) {
		p.fail("this stream is redirected already")
	}
	stage.streams += stream
	if stream != "1" && p.take("&1") {
		return
	}
	p.take(">")
	p.skipSpace()
	stage.Targets = append(stage.Targets, p.argument())
	stage.Redirected = stage.Redirected || stream == "1" || stream == "*"
}
