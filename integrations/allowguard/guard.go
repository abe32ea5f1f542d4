// Package allowguard takes back what the rules from install --allow let through by accident.
//
// A rule such as Bash(cymbal show *) sees only text. It passes cymbal show ./.env, even
// where Claude Code may not read that file. [Check] finds such commands, so that the hook
// can have Claude Code ask, as it would have without the rule. It never allows or denies.
package allowguard

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Check returns why the user should be asked before Claude Code runs a line in dir, or "".
// The tool is Bash or PowerShell. On a line without cymbal, it reads nothing.
func Check(tool, line, dir string) (reason string) {
	if !strings.Contains(spelling(line), "cymbal") {
		return ""
	}
	p := readPermissions(dir)
	dialect := shellparse.Bash
	if tool == "PowerShell" {
		dialect = shellparse.PowerShell
	}
	script, err := shellparse.Parser{Dialect: dialect}.Parse(line)
	if i := strings.Index(spelling(line), "cymbal "); err != nil && i >= 0 && p.onlyOursAllow(tool, spelling(line)[i:]) {
		return "the line can't be read"
	}
	for _, c := range script.Commands {
		var words []string
		for _, word := range c.Args {
			words = append(words, word.Text)
		}
		text := strings.Join(words, " ")
		if dialect == shellparse.PowerShell {
			text = strings.ToLower(text)
		}
		if len(words) < 2 || !p.onlyOursAllow(tool, text) {
			continue
		}
		// The parser leaves out assignments, and this variable does what --db does.
		if strings.Contains(spelling(line), "cymbal_db") {
			return "CYMBAL_DB makes cymbal write to another file"
		}
		for _, dir := range slices.Compact([]string{p.site.Join(dir, c.Dir.Text), dir}) { // A cd may fail.
			if reason := p.checkQuery(c, dir); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// spelling returns a line without the quotes and the case that could hide a word in it.
func spelling(line string) string {
	return strings.ToLower(strings.NewReplacer(`"`, "", "'", "", `\`, "", "`", "").Replace(line))
}

// harmless are the flags of cymbal's queries that neither write nor print other files. Any
// other is asked about: --db, --text, --stdin, and whatever a later cymbal adds.
var harmless = getopt.Table[struct{}]{{Flags: `-h --help --json --all -s --signatures --names -e --exact -i --ignore-case
	--resolved --unresolved --include-unresolved --graph --no-federate --graph-format= --graph-limit= --of=
	-C= --context= -k= --kind= -l= --lang= -n= --limit= --depth= --path= --file= --exclude=`}}

// checkQuery returns why to ask about one cymbal command that runs in dir, or "".
func (p permissions) checkQuery(c *shellparse.Command, dir string) string {
	isUnknown := func(w shellparse.Word) bool { return w.Unknown || w.Glob }
	if c.Xargs || isUnknown(c.Dir) || slices.ContainsFunc(c.Args, isUnknown) {
		return "its arguments are known only when it runs"
	}
	query, usesIndex := c.Args[1].Text, false
	for _, arg := range getopt.Scan(harmless, c.Args[2:]) {
		if arg.Kind == getopt.Unlisted {
			return arg.Value + " may make cymbal write a file, or print one that isn't source"
		}
		// An operand is FILE, FILE:LINES, FILE:NAME or NAME. Only show and outline open the file.
		name, part := arg.Value, ""
		if i := strings.LastIndexByte(name, ':'); i > 1 {
			name, part = name[:i], name[i+1:]
		}
		path := p.site.Join(dir, name)
		isFile := arg.Kind == getopt.Operand && (query == "show" || query == "outline") && (strings.ContainsAny(name, `/\`) || disk.IsFile(path))
		resolved := disk.Resolve(path)
		switch {
		case strings.ContainsAny(part, `/\`), isFile && (!source.IsCode(filepath.ToSlash(resolved)) || filepath.Ext(resolved) == ".tfvars"): // Cymbal indexes those, secrets and all.
			return arg.Value + " isn't a source file"
		case !isFile:
		case p.denies(path) || p.denies(resolved):
			return "a Read rule covers " + name
		}
		// With FILE:NAME, cymbal prints a namesake if the file doesn't have the name.
		isWholeOrLines := isFile && strings.Trim(part, "L-0123456789") == "" && disk.IsFile(path) && source.IsCode(name)
		usesIndex = usesIndex || arg.Kind == getopt.Operand && !isWholeOrLines
	}
	if usesIndex || query == "impls" {
		return p.checkIndex(dir)
	}
	return ""
}
