package powershell

// chain reads pipelines that are joined by && and ||, or an assignment.
func (p *parser) chain() *Node {
	start := p.pos
	chain := p.firstStage()
	if operator := p.assignmentOperator(chain); operator != "" {
		if !isAssignable(chain) {
			p.fail("this can't be assigned to")
		}
		p.skipLines()
		value := p.statement()
		return p.node(Assignment, start, operator, chain, value)
	}
	links := []*Node{p.pipeline(start, chain)}
	for p.at("&&") || p.at("||") {
		kind, from := And, p.pos
		if p.at("||") {
			kind = Or
		}
		p.pos += len("&&")
		p.skipLines()
		first := p.pos
		next := p.pipeline(first, p.firstStage())
		links = append(links, p.node(kind, from, "", next))
	}
	chain = links[0]
	if len(links) > 1 {
		chain = p.node(Chain, start, "", links...)
	}
	if p.take("&") {
		return p.node(Background, start, "", chain)
	}
	if !endsCommand(p.peek()) {
		p.fail("expected the end of the statement")
	}
	return chain
}

// assignmentOperator passes the operator that assigns to target and returns it, if one is next.
func (p *parser) assignmentOperator(target *Node) string {
	if target.Kind == Command || target.Redirected {
		return ""
	}
	for _, operator := range [...]string{"=", "+=", "-=", "*=", "/=", "%=", "??="} {
		if p.take(operator) {
			return operator
		}
	}
	return ""
}

func isAssignable(n *Node) bool {
	if n.Kind != Operation || n.Text != "," && n.Text != Cast {
		return n.Kind == Variable || n.Kind == Selection || n.Kind == Operator
	}
	for _, part := range n.Parts {
		if !isAssignable(part) {
			return false
		}
	}
	return true
}

// pipeline reads the stages that follow the first.
func (p *parser) pipeline(start int, first *Node) *Node {
	stages := []*Node{first}
	for p.takePipe() {
		p.skipLines()
		if p.atExpression() {
			p.fail("only the first stage of a pipeline may be an expression")
		}
		stages = append(stages, p.command())
	}
	if len(stages) == 1 {
		return first
	}
	return p.node(Pipeline, start, "", stages...)
}

// takePipe passes a |, which may begin the next line.
func (p *parser) takePipe() bool {
	start := p.pos
	p.takeNewline()
	p.while(isBlank)
	if !p.at("||") && p.take("|") {
		return true
	}
	p.backTo(start)
	return false
}

func (p *parser) firstStage() *Node {
	if !p.atExpression() {
		return p.command()
	}
	start := p.pos
	stage := p.expression(commaJoins)
	var out redirects
	for p.skipSpace(); p.redirect(&out); {
		p.skipSpace()
	}
	if out.streams != "" {
		stage = p.node(Group, start, "", stage)
		stage.Redirected, stage.Targets = out.output, out.targets
	}
	return stage
}

// redirects are the redirections of one stage.
type redirects struct {
	streams string  // the number of each redirected stream, or * for all
	targets []*Node // the files
	output  bool    // the output is among the streams
}

// redirect reads a redirection such as 2>&1 or >>file, if one is next.
func (p *parser) redirect(seen *redirects) bool {
	stream, numbered := '1', isOneOf(p.peek(), "123456*") && p.peekSecond() == '>'
	if numbered {
		stream = p.peek()
		p.next()
	}
	if p.at("<") {
		p.fail("PowerShell has no < operator")
	}
	if !p.take(">") {
		return false
	}
	if isOneOf(stream, seen.streams) {
		p.fail("this stream is redirected already")
	}
	seen.streams += string(stream)
	if stream != '1' && p.take("&1") {
		return true
	}
	p.take(">")
	p.skipSpace()
	seen.targets = append(seen.targets, p.argument())
	seen.output = seen.output || stream == '1' || stream == '*'
	return true
}
