package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A wrapper is a program that runs the rest of its arguments as a command.
// Given a flag that isn't listed (command -v, sudo -l), it stands for itself.
type wrapper struct {
	name     string
	flags    flags
	operands int    // how many operands of its own stand before the command
	verb     string // a subcommand that may stand before the command
	assigns  bool   // it takes NAME=value words
	inShell  bool   // a cd behind it moves the calling shell
	xargs    bool   // it adds arguments from its input
}

type (
	role  uint8
	flags = getopt.Table[role]
)

const (
	plain         role = iota
	chdir              // the value is the command's directory
	placeholder        // the value, or {}, is replaced in the command's words
	argFile            // the arguments come from a file
	scriptFollows      // the rest of the arguments are a script
)

var wrappers = []wrapper{
	{name: "builtin", inShell: true},
	{name: "command", inShell: true, flags: flags{{plain, "-p"}}},
	{name: "doas", flags: flags{{plain, "-n -u="}}},
	{name: "env", assigns: true, flags: flags{
		{plain, "-i -v -u= -P= --ignore-environment --debug --unset="},
		{chdir, "-C= --chdir="},
	}},
	{name: "exec", flags: flags{{plain, "-c -l -a="}}},
	{name: "gtimeout", operands: 1, flags: flags{{plain, timeoutFlags}}},
	{name: "ionice", flags: flags{{plain, "-t -c= -n= --ignore --class= --classdata="}}},
	{name: "nice", flags: flags{{plain, "-NUM -n= --adjustment="}}},
	{name: "noglob", inShell: true},
	{name: "nohup"},
	{name: "rtk", verb: "proxy", flags: flags{{plain, "-u -v --skip-env --ultra-compact --verbose"}}},
	{name: "setsid", flags: flags{{plain, "-c -f -w --ctty --fork --wait"}}},
	{name: "stdbuf", flags: flags{{plain, "-i= -o= -e= --input= --output= --error="}}},
	{name: "sudo", assigns: true, flags: flags{
		{plain, `-A -b -E -H -k -n -P -S -C= -g= -p= -T= -u= --askpass --background --preserve-env --set-home
			--non-interactive --preserve-groups --stdin --close-from= --group= --prompt= --command-timeout= --user=`},
		{chdir, "-D= --chdir="},
	}},
	{name: "time", flags: flags{{plain, "-a -l -p -q -v -f= -o= --append --portability --quiet --verbose --format= --output="}}},
	{name: "timeout", operands: 1, flags: flags{{plain, timeoutFlags}}},
	{name: "xargs", xargs: true, flags: flags{
		{plain, `-0 -o -p -r -t -x -e? -l? -d= -E= -L= -n= -P= -s= --null --open-tty --interactive --no-run-if-empty
			--verbose --exit --eof --max-lines --delimiter= --max-args= --max-procs= --max-chars=`},
		{placeholder, "-I= -J= -i? --replace"},
		{argFile, "-a= --arg-file="},
	}},
}

const timeoutFlags wordlist.List = "-f -p -v -k= -s= --foreground --preserve-status --verbose --kill-after= --signal="

// run records a command, or what it wraps. It returns the command if it is no wrapper.
func (w *walker) run(args []Word, sh *shell, wire wiring) *Command {
	if len(args) == 0 || !w.enter() {
		return nil
	}
	defer w.leave()
	name := wire.dialect.programName(args[0])
	if i := slices.IndexFunc(wrappers, func(wr wrapper) bool { return wr.name == name }); i >= 0 {
		if w.unwrap(&wrappers[i], args[1:], sh, wire) {
			return nil
		}
	}
	if w.interpret(name, args[1:], sh, wire) {
		return nil
	}
	c := w.add(args, sh.dir, wire)
	if wire.dialect != PowerShell {
		sh.builtin(args)
	}
	return c
}

// unwrap runs the command in a wrapper's arguments, and reports whether there is one.
func (w *walker) unwrap(wr *wrapper, args []Word, sh *shell, wire wiring) bool {
	if !wr.inShell {
		sh = sh.fork()
	}
	wire.xargs = wire.xargs || wr.xargs
	wire.wrapper = wr.name
	start, hole, dir := len(args), "", Word{}
	for arg := range getopt.Scan(wr.flags, args) {
		if arg.Kind == getopt.Unlisted {
			return false
		}
		if arg.Kind == getopt.Operand {
			if wr.verb != "" && arg.Value == wr.verb {
				wire.wrapper = wr.name + " " + wr.verb
				continue
			}
			start = arg.Index + wr.operands
			break
		}
		switch arg.Role {
		case chdir:
			dir = Word{Text: arg.Value, Unknown: args[arg.Index].Unknown}
		case placeholder:
			if hole = arg.Value; hole == "" {
				hole = "{}"
			}
		case argFile:
			wire.stdin = File
		}
	}
	for wr.assigns && start < len(args) && (isAssignment(args[start].Text) || args[start].Text == "-") {
		start++
	}
	if start >= len(args) {
		return false
	}
	if dir.Text != "" {
		sh.dir = sh.dir.join(dir)
	}
	if args = args[start:]; hole != "" {
		for i := range args {
			args[i].Unknown = args[i].Unknown || strings.Contains(args[i].Text, hole)
		}
	}
	w.run(args, sh, wire)
	return true
}

func isAssignment(s string) bool {
	name, _, ok := strings.Cut(s, "=")
	return ok && syntax.ValidName(name)
}
