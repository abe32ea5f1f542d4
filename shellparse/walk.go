package shellparse

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
)

// A walker flattens a syntax tree into commands.
type walker struct {
	source   string // the script being walked
	aliases  map[string]string
	commands []*Command
	writes   bool
	depth    int // of blocks, substitutions and wrappers
	words    int // of all commands so far
	err      error

	// These are PowerShell's.
	replays   []*Command
	commandOf map[*ps.Node]*Command
}

// wiring has the fields that a command takes over from the constructs around it, such as Stdout.
type wiring Command

// walk parses a script in wire's dialect, and adds its commands. An error in parsing it
// is returned, and adds nothing.
func (w *walker) walk(script string, sh *shell, wire wiring) error {
	if len(script) > maxBytes {
		return limitError(maxBytes>>10, "KiB")
	}
	if wire.Dialect == PowerShell {
		return w.walkPowerShell(script, sh, wire)
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	// The parser has no error value for its own limit, which a long chain of | or && reaches too.
	if e, ok := errors.AsType[syntax.ParseError](err); ok && strings.HasPrefix(e.Text, "nesting is deeper") {
		return fmt.Errorf("%w: more than %d levels of nesting or %d words", ErrLimit, maxDepth, maxWords)
	}
	if err != nil {
		return err
	}
	outer := w.source
	w.source = script
	w.stmts(file.Stmts, sh, wire)
	w.source = outer
	return nil
}

// enter goes one level down, and ends the walk if that is too deep. Pair it with leave.
func (w *walker) enter() {
	if w.err == nil && w.depth > maxDepth {
		w.err = limitError(maxDepth, "levels of nesting")
	}
	w.depth++
}

func (w *walker) leave() { w.depth-- }

// count adds words to the total, and ends the walk if they are too many.
func (w *walker) count(words int) {
	w.words += words
	if w.err == nil && w.words > maxWords {
		w.err = limitError(maxWords, "words")
	}
}

func (w *walker) stmts(list []*syntax.Stmt, sh *shell, wire wiring) {
	w.enter()
	defer w.leave()
	for _, stmt := range list {
		w.stmt(stmt, sh, wire)
	}
}

func (w *walker) stmt(stmt *syntax.Stmt, sh *shell, wire wiring) {
	if stmt == nil || w.err != nil {
		return
	}
	if stmt.Background {
		sh = sh.fork()
	}
	if wire.Stdout == Inherited {
		wire.Stdout = sh.stdout
	}
	for _, r := range stmt.Redirs {
		wire = w.redirect(wire, r)
	}
	switch cmd := stmt.Cmd.(type) {
	case nil, *syntax.FuncDecl:
	case *syntax.CallExpr:
		w.call(cmd, sh, wire)
		if len(cmd.Args) == 1 && cmd.Args[0].Lit() == "exec" && wire.Stdout == File {
			sh.stdout = File
		}
	case *syntax.BinaryCmd:
		w.binary(cmd, sh, wire)
	case *syntax.Block:
		w.stmts(cmd.Stmts, sh, wire)
	case *syntax.Subshell:
		w.stmts(cmd.Stmts, sh.fork(), wire)
	case *syntax.TimeClause:
		w.stmt(cmd.Stmt, sh, wire)
	case *syntax.CoprocClause:
		w.stmt(cmd.Stmt, sh.fork(), wiring{Stdin: Captured, Stdout: Captured})
	case *syntax.IfClause:
		for ; cmd != nil; cmd = cmd.Else {
			w.conditional(cmd.Cond, cmd.Then, sh, wire)
		}
	case *syntax.WhileClause:
		w.conditional(cmd.Cond, cmd.Do, sh, wire)
	case *syntax.ForClause:
		w.substitutions(cmd.Loop, sh, wire)
		w.branch(cmd.Do, sh, wire)
	case *syntax.CaseClause:
		w.substitutions(cmd.Word, sh, wire)
		for _, item := range cmd.Items {
			w.branch(item.Stmts, sh, wire)
		}
	default: // [[ … ]], (( … )), export, let
		w.substitutions(cmd, sh, wire)
	}
	for _, r := range stmt.Redirs {
		w.substitutions(r, sh, wire)
	}
}

func (w *walker) binary(cmd *syntax.BinaryCmd, sh *shell, wire wiring) {
	switch cmd.Op {
	case syntax.AndStmt:
		w.stmt(cmd.X, sh, wire)
		w.stmt(cmd.Y, sh, wire)
	case syntax.OrStmt:
		w.stmt(cmd.X, sh, wire)
		w.branch([]*syntax.Stmt{cmd.Y}, sh, wire)
	default:
		stages := append(stagesOf(cmd.X), cmd.Y)
		w.pipeline(len(stages), wire, func(i int, stage wiring) { w.stmt(stages[i], sh.fork(), stage) })
	}
}

func (w *walker) call(call *syntax.CallExpr, sh *shell, wire wiring) {
	for _, assign := range call.Assigns {
		w.substitutions(assign, sh, wire)
	}
	w.count(len(call.Args))
	args := make([]Word, len(call.Args))
	for i, arg := range call.Args {
		args[i] = readWord(arg, w.source)
	}
	before := *sh // a substitution runs before a cd that it is part of
	w.run(args, sh, wire)
	for i, arg := range call.Args {
		if args[i].Unknown {
			w.substitutions(arg, &before, wire)
		}
	}
}

func (w *walker) conditional(cond, body []*syntax.Stmt, sh *shell, wire wiring) {
	tested := wire
	tested.Condition = true
	w.stmts(cond, sh, tested)
	w.branch(body, sh, wire)
}

// branch walks statements that may not run.
func (w *walker) branch(body []*syntax.Stmt, sh *shell, wire wiring) {
	taken := sh.fork()
	wire.Optional = true
	w.stmts(body, taken, wire)
	sh.rejoin(taken)
}

// substitutions walks the commands inside a word or an expression.
func (w *walker) substitutions(node syntax.Node, sh *shell, wire wiring) {
	syntax.Walk(node, func(node syntax.Node) bool {
		inner := wiring{Stdin: wire.Stdin, Stdout: Captured}
		switch node := node.(type) {
		case nil:
			w.leave()
			return true
		case *syntax.CmdSubst:
			w.stmts(node.Stmts, sh.fork(), inner)
			return false
		case *syntax.ProcSubst:
			if node.Op == syntax.CmdOut {
				inner = wiring{Stdin: Captured}
			}
			w.stmts(node.Stmts, sh.fork(), inner)
			return false
		}
		w.enter()
		return w.err == nil
	})
}
