package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// What cymbal indexes. It parses YAML too, which is data all the same.
const (
	sourceExtensions wordlist.List = `go ts tsx js jsx py rs pyw mjs cjs mts cts rb rake gemspec java c h cpp cc hpp cxx
		hxx hh cs dart swift kt kts lua php sh bash zsh scala sc ex exs tf hcl tfvars proto`
	// The names that rg, ack and ag have for those, where it isn't the extension.
	sourceTypes wordlist.List = "all csharp elixir golang javascript kotlin protobuf python ruby rust shell terraform typescript"

	skippedFolders wordlist.List = "node_modules vendor venv __pycache__ dist build target site-packages"
	proseFolders   wordlist.List = "doc docs logs"
	// Files that have no extension to give them away.
	bareFiles wordlist.List = `AUTHORS BUILD Brewfile CHANGELOG CHANGES CODEOWNERS CONTRIBUTING COPYING Containerfile
		Dockerfile Gemfile Jenkinsfile Justfile LICENCE LICENSE Makefile NOTICE Pipfile Podfile Procfile README
		Rakefile Taskfile Vagrantfile WORKSPACE changelog dockerfile justfile license makefile readme`
)

// A fileKind is what a path or a glob stands for, going by its last element.
type fileKind uint8

const (
	anyFiles fileKind = iota // a folder, or a glob that leaves the extension open
	sourceFiles
	dataFiles
)

func kindOf(p string) fileKind {
	base := lastElement(p)
	stem, ext := splitExtension(base)
	switch {
	case sourceExtensions.Has(ext):
		return sourceFiles
	case ext != "" && stem != "", bareFiles.Has(strings.Trim(base, "*.")), strings.HasPrefix(base, "Dockerfile."),
		strings.Contains(base, ".log."):
		return dataFiles
	}
	return anyFiles
}

func lastElement(p string) string { return p[strings.LastIndexByte(p, '/')+1:] }

// splitExtension finds no extension in Shop.Core, v1.2 or yaml.v3, which are folders.
func splitExtension(base string) (stem, ext string) {
	dot := strings.LastIndexByte(base, '.')
	ext = strings.TrimRight(base[dot+1:], "*?")                           // *.ts*
	if class := strings.IndexByte(ext, ']'); class > 1 && ext[0] == '[' { // *.[jt]s is judged as *.js
		ext = ext[1:2] + ext[class+1:]
	}
	if len(ext) > 1 && ext[0] == 'v' && ext[1] <= '9' {
		return base, ""
	}
	if dot < 0 || ext == "" || ext[0] <= '9' || hasWildcard(ext) || len(ext) > 1 && ext != strings.ToLower(ext) {
		return base, ""
	}
	return base[:dot], ext
}

// hasWildcard leaves out brackets, which name folders in web projects: app/[id].
func hasWildcard(p string) bool { return strings.ContainsAny(p, "*?") }

// maxAlternatives bounds what braces, or a regular expression, may expand to.
const maxAlternatives = 64

// expandBraces turns *.{ts,tsx} into *.ts and *.tsx. Past the bound it leaves
// braces in place.
func expandBraces(globs []string) []string {
	out := globs
	for i, work := 0, 0; i < len(out) && work < maxAlternatives; {
		end := strings.IndexByte(out[i], '}')
		start := strings.LastIndexByte(out[i][:max(end, 0)], '{')
		if start < 0 || strings.Count(out[i], ",") > maxAlternatives || len(out[i]) > maxPattern {
			i++
			continue
		}
		expanded := append([]string(nil), out[:i]...)
		for choice := range strings.SplitSeq(out[i][start+1:end], ",") {
			expanded = append(expanded, out[i][:start]+choice+out[i][end+1:])
		}
		out = append(expanded, out[i+1:]...)
		work++
	}
	return out
}
