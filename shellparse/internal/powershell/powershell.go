// Package powershell parses the PowerShell that people type at a prompt.
//
// The tree keeps what is needed to tell which commands run, with which words, and
// where their output goes. It is no model of the language: operators have no
// precedence, and a number is its text. What only script files use, such as classes,
// attributes and named blocks, is refused with an error. The tests compare this
// parser with PowerShell's own.
package powershell

import (
	"errors"
	"fmt"
)

// A Node is a statement, or a part of one. Its Kind says what Text and Parts hold.
type Node struct {
	Kind   Kind
	Source string // as written
	Text   string
	Parts  []*Node

	// Targets are the files that a stage of a pipeline redirects any stream to, and
	// Redirected is set if its output is one of those streams.
	Targets    []*Node
	Redirected bool
}

// Kind is what a [Node] is.
type Kind uint8

// The kinds of statement. An expression or a command can be a statement too.
const (
	Pipeline   Kind = iota // Parts are two or more stages.
	Chain                  // Parts are pipelines, each but the first inside an And or an Or.
	And                    // Parts[0] follows &&.
	Or                     // Parts[0] follows ||.
	Background             // Parts[0] is followed by &.
	Assignment             // Text is the operator; Parts are the target and the value.
	Control                // Text is a keyword such as "if"; Parts are Tests, Bodies and values.
	Test                   // Parts[0] is a condition.
	Body                   // Parts are the statements of a branch or a loop. Text is "finally" if it is that.
	Function               // Parts are its parameters' defaults and its Block.
	Command                // Parts are the name and arguments; Text is "&" or "." if one leads.
)

// The kinds of argument and expression.
const (
	Bare      Kind = iota + Command + 1 // Text is a word or number, without quotes and escapes.
	Quoted                              // Text is the value of a string that holds no variable.
	Template                            // Text has the variables and $(…) as written; they are the Parts.
	Parameter                           // Text is "-Name" or "-Name:"; after a colon, Parts[0] is the value.
	Variable                            // Source is $name or @name.
	List                                // Parts are the items of a command's a,b,c.
	Group                               // Parts are the statements in (…), $(…) or @(…).
	Block                               // Parts are the statements in {…}.
	Selection                           // Text is the "[index]" or ".Property" of Parts[0]; the rest are inside it.
	Call                                // Text is the ".Method" of Parts[0] that is called; the rest are its arguments.
	Operator                            // Text is an operator that stands between two other Parts of an Operation.
	Operation                           // Any other expression. Text is the operator, if there is only one kind.
)

// The errors for a script that is past the limits given to [Parse].
var (
	ErrDepth = errors.New("nested too deeply")
	ErrSize  = errors.New("too many nodes")
)

// Parse returns the statements of a script.
func Parse(script string, maxDepth, maxNodes int) ([]*Node, error) {
	p := parser{src: script, depthLeft: maxDepth, nodesLeft: maxNodes}
	statements := p.statements()
	if p.pos < len(p.src) {
		p.fail("unexpected " + p.next())
	}
	if p.err != nil {
		return nil, p.err
	}
	return statements, nil
}

// A parser reads the text directly, because what a character means depends on whether
// a command or an expression is being read. After an error it stands at the end of the
// text, so every loop ends without further checks.
type parser struct {
	src       string
	pos       int
	depthLeft int
	nodesLeft int
	err       error
}

func (p *parser) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.pos = len(p.src)
}

func (p *parser) fail(problem string) {
	if p.err == nil {
		p.stop(fmt.Errorf("PowerShell, at byte %d: %s", p.pos+1, problem))
	}
}

// enter goes one level down. Pair it with leave.
func (p *parser) enter() {
	p.depthLeft--
	if p.depthLeft < 0 {
		p.stop(ErrDepth)
	}
}

func (p *parser) leave() { p.depthLeft++ }

// node returns a node for the text from start to the parser's position.
func (p *parser) node(kind Kind, start int, text string, parts ...*Node) *Node {
	p.nodesLeft--
	if p.nodesLeft < 0 {
		p.stop(ErrSize)
	}
	return &Node{Kind: kind, Source: p.src[start:p.pos], Text: text, Parts: parts}
}
