// Package files tells source from other files by their paths, as cymbal does.
package files

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// What cymbal indexes. It parses YAML too, which is data all the same.
const (
	sourceExtensions wordlist.List = `go ts tsx js jsx py rs pyw mjs cjs mts cts rb rake gemspec java c h cpp cc hpp cxx
		hxx hh cs dart swift kt kts lua php sh bash zsh scala sc ex exs tf hcl tfvars proto`

	skippedFolders wordlist.List = "node_modules vendor venv __pycache__ dist build target site-packages"
	proseFolders   wordlist.List = "doc docs logs"
	// Files that have no extension to give them away.
	bareFiles wordlist.List = `AUTHORS BUILD Brewfile CHANGELOG CHANGES CODEOWNERS CONTRIBUTING COPYING Containerfile
		Dockerfile Gemfile Jenkinsfile Justfile LICENCE LICENSE Makefile NOTICE Pipfile Podfile Procfile README
		Rakefile Taskfile Vagrantfile WORKSPACE changelog dockerfile justfile license makefile readme`
)

// A Kind is what a path or a glob stands for, going by its last element.
type Kind uint8

// The kinds.
const (
	Any Kind = iota // a folder, or a glob that leaves the extension open
	Source
	Data
)

// KindOf judges a path or a glob.
func KindOf(p string) Kind {
	base := Base(p)
	stem, ext := SplitExtension(base)
	switch {
	case sourceExtensions.Has(ext):
		return Source
	case ext != "" && stem != "", bareFiles.Has(strings.Trim(base, "*.")), strings.HasPrefix(base, "Dockerfile."),
		strings.Contains(base, ".log."):
		return Data
	}
	return Any
}

// Base returns the last element of a path.
func Base(p string) string { return p[strings.LastIndexByte(p, '/')+1:] }

// SplitExtension finds no extension in Shop.Core, v1.2 or yaml.v3, which are folders.
func SplitExtension(base string) (stem, ext string) {
	dot := strings.LastIndexByte(base, '.')
	ext = strings.TrimRight(base[dot+1:], "*?")                           // *.ts*
	if class := strings.IndexByte(ext, ']'); class > 1 && ext[0] == '[' { // *.[jt]s is judged as *.js
		ext = ext[1:2] + ext[class+1:]
	}
	if len(ext) > 1 && ext[0] == 'v' && ext[1] <= '9' {
		return base, ""
	}
	if dot < 0 || ext == "" || ext[0] <= '9' || HasWildcard(ext) || len(ext) > 1 && ext != strings.ToLower(ext) {
		return base, ""
	}
	return base[:dot], ext
}

// HasWildcard leaves out brackets, which name folders in web projects: app/[id].
func HasWildcard(p string) bool { return strings.ContainsAny(p, "*?") }

// IsSkippedFolder reports whether cymbal stays out of folders of that name. It also
// stays out of those that start with a dot.
func IsSkippedFolder(name string) bool { return skippedFolders.Has(name) }

// IsProseFolder reports whether folders of that name mostly hold text.
func IsProseFolder(name string) bool { return proseFolders.Has(name) }

// IsBare reports whether a word is the name of a well-known file with no extension.
func IsBare(word string) bool { return bareFiles.Has(word) }
