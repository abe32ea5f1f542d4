package tools

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/ranges"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// lookers are the programs that change no file, unless they are given one of some flags.
var lookers = []struct{ names, editing wordlist.List }{
	{names: `: [ basename bat batcat cat cd cmp column comm command cut date df diff dir dirname du echo exit expand false file
		fold head jq ls more nl od paste popd printenv printf pushd pwd read readlink realpath rev seq set sleep stat tac tail
		test tr true type uname wc which whoami ack ag egrep fgrep findstr grep tee uniq`},
	{names: `chdir cd.. sl set-location push-location pop-location get-item gi get-command gcm get-date measure measure-object
		out-null start-sleep test-path`},
	{"awk gawk mawk nawk", "-f -i --file --include"},
	{"cymbal", "-d --db"},
	{"fd fdfind", "-x -X --exec --exec-batch"},
	{"find", "-delete -exec -execdir -fls -fprint -fprint0 -fprintf -ok -okdir"},
	{"git", "-O --open-files-in-pager --output"},
	{"less sort tree", "-o -O --log-file --output"},
	{"rg", "--pre"},
	{"sed gsed", "-f -i -I --file --in-place"},
	{"ugrep ug ugrep+ ug+", "--filter --save-config"},
}

const gitLookers wordlist.List = `blame branch cat-file check-ignore describe diff grep log ls-files ls-tree merge-base
	remote rev-list rev-parse shortlog show status`

// MayEdit reports whether a script may change a file: whether it does anything that isn't
// known to change none.
func MayEdit(script shellparse.Script) bool {
	return script.Writes || slices.ContainsFunc(script.Commands, mayEdit)
}

func mayEdit(c *shellparse.Command) bool {
	name, args := c.Name(), c.Args[1:]
	if cmdlet := cmdletOf(c); cmdlet != "" {
		return name == "tee" || name == "tee-object" || cmdlet == forEachObject && callsMethod(c)
	}
	i := slices.IndexFunc(lookers, func(row struct{ names, editing wordlist.List }) bool { return row.names.Has(name) })
	if i < 0 || slices.ContainsFunc(args, func(arg shellparse.Word) bool { return isAnyFlag(arg.Text, lookers[i].editing) }) {
		return true
	}
	switch name {
	case "awk", "gawk", "mawk", "nawk":
		return slices.ContainsFunc(operands(args, "-F= -v="), awkMayEdit)
	case "cymbal":
		return slices.Contains(args, shellparse.Word{Text: "hook"})
	case "git":
		return !gitLookers.Has(gitSubcommand(args).Value)
	case "sed", "gsed":
		return sedMayEdit(args)
	case "tee":
		return c.Xargs || slices.ContainsFunc(operands(args, ""), func(file shellparse.Word) bool { return file.Text != "/dev/null" })
	case "uniq": // Its second operand is its output.
		return len(operands(args, "-f= -s= -w=")) > 1
	}
	return false
}

// isAnyFlag reports whether a word is one of some flags, or a cluster such as -ni that has one.
func isAnyFlag(word string, list wordlist.List) bool {
	name, _, _ := strings.Cut(word, "=")
	isCluster := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
	return list.Has(name) || isCluster && strings.ContainsFunc(name, func(letter rune) bool { return list.Has("-" + string(letter)) })
}

// operands returns the words that are neither flags nor the values of those listed.
func operands(args []shellparse.Word, listed wordlist.List) (words []shellparse.Word) {
	for _, arg := range getopt.Scan(flags{{harmless, listed}}, args) {
		if arg.Kind == getopt.Operand {
			words = append(words, args[arg.Index])
		}
	}
	return words
}

// callsMethod reports whether a ForEach-Object names what may be a method, as in % Delete.
func callsMethod(c *shellparse.Command) bool {
	return slices.ContainsFunc(c.Params, func(p shellparse.Param) bool {
		return !p.IsBlock && len(p.Values) > 0 && !keepsResult(p.Values[0].Text)
	})
}

// awkMayEdit reports whether a word may be a program that redirects or runs a command.
func awkMayEdit(word shellparse.Word) bool {
	isSuspect := strings.ContainsAny(word.Text, ">|") || strings.Contains(word.Text, "system")
	return word.Unknown || isSuspect && ranges.Awk(word.Text) == nil
}

// sedMayEdit reports whether one of sed's scripts may write a file or run a command.
func sedMayEdit(args []shellparse.Word) bool {
	hasScript := false
	for _, arg := range getopt.Scan(readFlags{{selects, "-e= --expression="}, {looks, "-n -E -r -s -u -z"}}, args) {
		isScript := arg.Role == selects || arg.Kind == getopt.Operand && !hasScript
		if isScript && (args[arg.Index].Unknown || !ranges.SedOnlyPrints(arg.Value)) {
			return true
		}
		hasScript = hasScript || isScript
	}
	return false
}
