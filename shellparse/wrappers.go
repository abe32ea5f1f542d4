package shellparse

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A wrapper is a program that runs the rest of its arguments as a command.
// Given a flag that isn't listed (command -v, sudo -l), it stands for itself.
type wrapper struct {
	names    wordlist.List
	flags    flags
	verbs    wordlist.List // one of these subcommands must come first
	operands int           // how many operands of its own stand before the command
	until    wordlist.List // its own operands end with one of these words
	assigns  bool          // it takes NAME=value words
	inShell  bool          // a cd behind it moves the calling shell
	xargs    bool          // it adds arguments from its input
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
	output             // the value is a file that it writes
	scriptFollows      // the rest of the arguments are a script
)

var wrappers = []wrapper{
	{names: "builtin noglob", inShell: true},
	{names: "command", inShell: true, flags: flags{{plain, "-p"}}},
	{names: "doas", flags: flags{{plain, "-n -u="}}},
	{names: "env", assigns: true, flags: flags{
		{plain, "-i -v -u= -P= --ignore-environment --debug --unset="},
		{chdir, "-C= --chdir="},
	}},
	{names: "exec", flags: flags{{plain, "-c -l -a="}}},
	{names: "ionice", flags: flags{{plain, "-t -c= -n= --ignore --class= --classdata="}}},
	{names: "nice", flags: flags{{plain, "-NUM -n= --adjustment="}}},
	{names: "nohup"},
	{names: "rtk", flags: flags{{plain, "-u -v --skip-env --ultra-compact --verbose"}}},
	{names: "setsid", flags: flags{{plain, "-c -f -w --ctty --fork --wait"}}},
	{names: "stdbuf", flags: flags{{plain, "-i= -o= -e= --input= --output= --error="}}},
	{names: "sudo", assigns: true, flags: flags{
		{plain, `-A -b -E -H -k -n -P -S -C= -g= -p= -T= -u= --askpass --background --preserve-env --set-home
			--non-interactive --preserve-groups --stdin --close-from= --group= --prompt= --command-timeout= --user=`},
		{chdir, "-D= --chdir="},
	}},
	{names: "time", flags: flags{{plain, "-a -l -p -q -v -f= --append --portability --quiet --verbose --format="}, {output, "-o= --output="}}},
	{names: "timeout gtimeout", operands: 1, flags: flags{{plain, "-f -p -v -k= -s= --foreground --preserve-status --verbose --kill-after= --signal="}}},
	{names: "xargs", xargs: true, flags: flags{
		{plain, `-0 -o -p -r -t -x -e? -l? -d= -E= -L= -n= -P= -s= --null --open-tty --interactive --no-run-if-empty
			--verbose --exit --eof --max-lines --delimiter= --max-args= --max-procs= --max-chars=`},
		{placeholder, "-I= -J= -i? --replace"},
		{argFile, "-a= --arg-file="},
	}},

	// These run a command with a project's tools or variables.
	{names: "asdf bundle pyenv rbenv yarn", verbs: "exec"},
	{names: "conda mamba micromamba", verbs: "run", flags: flags{{plain, "-n= -p= --name= --prefix= --live-stream --no-capture-output"}, {chdir, "--cwd="}}},
	{names: "direnv", verbs: "exec", operands: 1},
	{names: "doppler dotenvx op", verbs: "run", until: "--", flags: flags{{plain, "-c= -f= -p= --config= --env-file= --project="}}},
	{names: "hatch pdm pipenv poetry rye", verbs: "run"},
	{names: "mise", verbs: "exec x", until: "--", flags: flags{{plain, "-q -y -E= -j= --env= --fresh-env --jobs= --quiet --raw --yes"}, {chdir, "-C= --cd="}}},
	{names: "nix", verbs: "develop shell", until: "-c --command", flags: flags{{plain, "-c -L --command --impure --offline"}}},
	{names: "npm", verbs: "exec x", until: "--", flags: flags{{plain, "-y --no --package= --yes"}}},
	{names: "pixi", verbs: "run", flags: flags{{plain, "-q -e= --environment= --frozen --locked --manifest-path= --quiet"}}},
	{names: "pnpm", verbs: "exec", flags: flags{{plain, "-s --silent"}, {chdir, "-C= --dir="}}},
	{names: "uv", verbs: "run", flags: flags{
		{plain, `-q -p= -w= --active --all-extras --all-groups --all-packages --env-file= --extra= --frozen --group= --isolated
			--locked --no-dev --no-project --no-sync --offline --package= --project= --python= --quiet --with=`},
		{chdir, "--directory="},
	}},
}

// run records a command, or what it wraps. It returns the command if it is no wrapper.
func (w *walker) run(args []Word, sh *shell, wire wiring) *Command {
	if len(args) == 0 || w.err != nil {
		return nil
	}
	w.enter()
	defer w.leave()
	args, alias := w.resolveAlias(args, wire.Dialect)
	name := wire.Dialect.programName(args[0])
	i := slices.IndexFunc(wrappers, func(wr wrapper) bool { return wr.names.Has(name) })
	isReplaced := i >= 0 && w.unwrap(name, &wrappers[i], args[1:], sh, wire) || w.interpret(name, args[1:], sh, wire)
	if isReplaced {
		return nil
	}
	c := new(Command(wire))
	c.Args, c.Alias, c.Dir = args, alias, sh.dir
	w.commands = append(w.commands, c)
	if wire.Dialect != PowerShell {
		sh.builtin(args)
	}
	return c
}

// resolveAlias replaces a command's name if it is an alias, and then returns that name too.
func (w *walker) resolveAlias(args []Word, dialect Dialect) (resolved []Word, alias string) {
	name := dialect.programName(args[0])
	for key, program := range w.aliases {
		if name == "" || name != dialect.programName(Word{Text: key}) {
			continue
		}
		if words := splitAtSpaces(program); words != nil {
			return append(words, args[1:]...), Bash.programName(args[0]) // as typed, in whatever case
		}
	}
	return args, ""
}

// unwrap runs the command in a wrapper's arguments, and reports whether there is one.
func (w *walker) unwrap(name string, wr *wrapper, args []Word, sh *shell, wire wiring) bool {
	wire.Xargs, wire.Wrapper = wire.Xargs || wr.xargs, name
	start, hole, dir, needsVerb := len(args), "", Word{}, wr.verbs != ""
scan:
	for _, arg := range getopt.Scan(wr.flags, args) {
		isOperand := arg.Kind == getopt.Operand
		switch {
		case arg.Kind == getopt.Unlisted, needsVerb && isOperand && !wr.verbs.Has(arg.Value):
			return false
		case needsVerb && isOperand:
			needsVerb = false
		case !needsVerb && wr.until.Has(args[arg.Index].Text):
			start = arg.Index + 1
			break scan
		case isOperand && wire.Wrapper == "rtk" && arg.Value == "proxy":
			wire.Wrapper = "rtk proxy"
		case isOperand && wr.until == "":
			start = arg.Index + wr.operands
			break scan
		case arg.Role == chdir:
			dir = Word{Text: arg.Value, Unknown: args[arg.Index].Unknown}
		case arg.Role == placeholder:
			hole = cmp.Or(arg.Value, "{}")
		case arg.Role == argFile:
			wire.Stdin = File
		case arg.Role == output:
			w.writes = true
		}
	}
	for wr.assigns && start < len(args) && (isAssignment(args[start].Text) || args[start].Text == "-") {
		start++
	}
	if start >= len(args) {
		return false
	}
	if !wr.inShell {
		sh = sh.fork()
	}
	if dir.Text != "" {
		sh.dir = sh.dir.join(dir)
	}
	args = args[start:]
	for i := range args {
		args[i].Unknown = args[i].Unknown || hole != "" && strings.Contains(args[i].Text, hole)
	}
	w.run(args, sh, wire)
	return true
}

func isAssignment(s string) bool {
	name, _, ok := strings.Cut(s, "=")
	return ok && syntax.ValidName(name)
}
