package shellparse

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

const shellNames wordlist.List = "ash bash dash ksh sh zsh"

// interpret walks the code that is given to eval or to another shell, and reports whether
// the command is one of those and its code could be read.
func (w *walker) interpret(name string, args []Word, sh *shell, wire wiring) bool {
	isEval := name == "eval"
	if wire.Dialect == PowerShell {
		isEval = name == "invoke-expression" || name == "iex"
	}
	switch {
	case isEval:
		return len(args) == 1 && w.script(args[0], sh, wire)
	case shellNames.Has(name):
		script, ok := scriptArg(args)
		wire.Dialect = Bash
		return ok && w.script(script, sh.fork(), wire)
	case strings.EqualFold(name, "pwsh") || strings.EqualFold(name, "powershell"):
		child := sh.fork()
		child.variables = nil
		script, ok := powerShellScript(name, args)
		wire.Dialect = PowerShell
		return ok && w.script(script, child, wire)
	case name == "cmd":
		command := cmdCommand(args)
		wire.Wrapper = name
		w.count(len(command))
		w.run(command, sh.fork(), wire)
		return command != nil
	}
	return false
}

// script walks a word as code in wire's dialect, and reports whether it could.
func (w *walker) script(script Word, sh *shell, wire wiring) bool {
	if script.Unknown {
		return false
	}
	wire.Xargs, wire.Wrapper = false, ""
	err := w.walk(script.Text, sh, wire)
	if errors.Is(err, ErrLimit) {
		w.err = err
	}
	return err == nil
}

// scriptArg finds the script among a shell's arguments: the first operand, given -c.
func scriptArg(args []Word) (script Word, ok bool) {
	for i := 0; i < len(args); i++ {
		switch flag := args[i].Text; {
		case flag == "" || flag[0] != '-' && flag[0] != '+':
			return args[i], ok
		case !strings.HasPrefix(flag, "--"):
			if flag[0] == '-' && strings.Contains(flag, "n") { // only checks the syntax
				return Word{}, false
			}
			ok = ok || strings.Contains(flag, "c")
			i += strings.Count(flag, "o") + strings.Count(flag, "O")
		}
	}
	return Word{}, false
}

// The options of pwsh and powershell.exe that still let them run a command here. The
// short names are the abbreviations that they take although others start the same.
var powerShellOptions = flags{
	{scriptFollows, "-Command -C"},
	{plain, `-NoProfile -NoP -NoLogo -NonInteractive -Login -Sta -Mta -ExecutionPolicy= -Ep= -InputFormat=
		-OutputFormat= -WindowStyle= -W=`},
}

// powerShellScript finds the script among PowerShell's arguments, which is all that
// follows -Command.
func powerShellScript(name string, args []Word) (script Word, ok bool) {
	for ; len(args) > 0; args = args[1:] {
		option := strings.TrimLeft(args[0].Text, "-/")
		if option == args[0].Text {
			// Without -Command, Windows PowerShell runs its operands, and pwsh runs a file.
			return joinWords(args), strings.EqualFold(name, "powershell")
		}
		role, takesValue, meanings := getopt.Complete(powerShellOptions, option)
		switch {
		case meanings != 1 || strings.EqualFold(option, "e") || len(args) == 1: // -e is -EncodedCommand.
			return Word{}, false
		case role == scriptFollows:
			return joinWords(args[1:]), args[1].Text != "-"
		case takesValue:
			args = args[1:]
		}
	}
	return Word{}, false
}

func joinWords(words []Word) (joined Word) {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
		joined.Unknown = joined.Unknown || word.Unknown
	}
	joined.Text = strings.Join(texts, " ")
	return joined
}

// cmdCommand returns the words after cmd /c, if they are one plain command. The rest of
// cmd's language isn't read.
func cmdCommand(args []Word) (words []Word) {
	const options wordlist.List = "/d /q /s"
	option := func() string { return strings.ToLower(strings.Replace(args[0].Text, "//", "/", 1)) } // Git Bash needs //c.
	for len(args) > 0 && options.Has(option()) {
		args = args[1:]
	}
	if len(args) < 2 || option() != "/c" {
		return nil
	}
	words = args[1:]
	line := joinWords(words)
	if line.Unknown || strings.ContainsAny(line.Text, "&|<>^%\n") || len(words) > 1 && strings.Contains(line.Text, `"`) {
		return nil
	}
	if len(words) > 1 {
		return words
	}
	return splitAtSpaces(line.Text)
}

var windowsWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([^ "]|"[^"]*")+`) })

// splitAtSpaces splits a Windows command line, in which double quotes hold a word together.
func splitAtSpaces(line string) (words []Word) {
	if strings.Count(line, `"`)%2 != 0 {
		return nil
	}
	for _, text := range windowsWord().FindAllString(line, -1) {
		words = append(words, Word{Text: strings.ReplaceAll(text, `"`, "")})
	}
	return words
}
