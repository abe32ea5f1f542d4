// Package powershell parses the PowerShell that people type at a prompt.
//
// The tree keeps what is needed to tell which commands run, with which words, and
// where their output goes. It is no model of the language: most operators share one
// precedence, and a number is its text. What mostly script files use, such as classes,
// splatting and switch, is refused with an error. The tests compare this parser with
// PowerShell's own.
package powershell

import (
	"cmp"
	"errors"
	"fmt"
)

// A Node is a statement, or a part of one. Its Kind says what Text and Parts hold.
type Node struct {
	Kind   Kind
	Source string // an argument or an expression, as written
	Text   string
	Parts  []*Node

	// Targets are the files that a stage of a pipeline redirects any stream to, and
	// Redirected is set if its output is one of those streams.
	Targets    []*Node
	Redirected bool
	streams    string // the number of each redirected stream, or * for all
}

// Kind is what a [Node] is.
type Kind uint8

// The kinds of statement, and then those of argument and expression, which can be statements too.
const (
	Pipeline   Kind = iota // Parts are two or more stages.
	Assignment             // Text is the operator; Parts are the target and the value.
	Control                // Text is a keyword such as "if"; Parts are Tests and Bodies, or Groups that always run.
	Test                   // Parts are a condition, a loop's header or another value that a Control uses up.
	Body                   // Parts are statements that may not run: a branch, a loop's body, or what follows ||.
	Command                // Parts are the name and the arguments.

	Bare      // Text is a word or number, without quotes and escapes.
	Quoted    // Text is the value of a string that holds no variable.
	Template  // Text has the variables and $(…) as written; they are the Parts.
	Parameter // Text is "-Name" or "-Name:"; after a colon, Parts[0] is the value.
	Variable  // Source is $name.
	List      // Parts are the items of a,b,c.
	Group     // Parts are the statements in (…), $(…) or @(…), or those that && and || join.
	Block     // Parts are the statements in {…}, or in a function.
	Selection // Text is the "[index]" or ".Property" of Parts[0]; the rest are inside it.
	Call      // Text is the method of Parts[0] that is called, in lower case; the rest are its arguments.
	Operation // Any other expression. Parts are the operands, and Text is the last operator.
)

const maxDepth = 200

// ErrLimit is the error for a script that is nested too deeply.
var ErrLimit = errors.New("more than 200 levels of nesting")

// Parse returns the statements of a script.
func Parse(script string) ([]*Node, error) {
	p := parser{src: script}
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
	src   string
	pos   int
	depth int
	err   error
}

func (p *parser) stop(err error) { p.err, p.pos = cmp.Or(p.err, err), len(p.src) }

func (p *parser) fail(problem string) {
	p.stop(fmt.Errorf("PowerShell, at byte %d: %s", p.pos+1, problem))
}

// enter goes one level down. Pair it with leave.
func (p *parser) enter() {
	p.depth++
	if p.depth > maxDepth {
		p.stop(ErrLimit)
	}
}

func (p *parser) leave() { p.depth-- }

// node returns a node for the text from start to the parser's position.
func (p *parser) node(kind Kind, start int, text string, parts ...*Node) *Node {
	return &Node{Kind: kind, Source: p.src[start:p.pos], Text: text, Parts: parts}
}

// around returns a node that only gives its parts a meaning, and has no text of its own.
func around(kind Kind, parts ...*Node) *Node { return &Node{Kind: kind, Parts: parts} }
