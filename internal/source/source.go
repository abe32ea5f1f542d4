// Package source tells source from other files by their paths, as cymbal does.
package source

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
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
	Any     Kind = iota // a folder, or a glob that leaves the extension open
	Indexed             // source that cymbal reads
	Data
)

// otherExtensions are languages that cymbal doesn't read.
const otherExtensions wordlist.List = `vue svelte astro zig hs lhs ml mli r R pl pm erl hrl clj cljs cljc lisp el scm rkt jl nim
	cr d elm fs fsx f90 f95 gleam groovy m mm odin pas ps1 psm1 sol sql sv v vb vhd cu nix tcl`

// IsCode reports whether a path or a glob is for source, in a language that cymbal reads or not.
func IsCode(p string) bool {
	_, ext := SplitExtension(paths.Base(p))
	return sourceExtensions.Has(ext) || otherExtensions.Has(ext)
}

// KindOf judges a path or a glob.
func KindOf(p string) Kind {
	base := paths.Base(p)
	stem, ext := SplitExtension(base)
	switch {
	case sourceExtensions.Has(ext):
		return Indexed
	case ext != "" && stem != "", bareFiles.Has(strings.Trim(base, "*.")), strings.HasPrefix(base, "Dockerfile."),
		strings.Contains(base, ".log."):
		return Data
	}
	return Any
}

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
	if dot < 0 || ext == "" || ext[0] <= '9' || paths.HasWildcard(ext) || len(ext) > 1 && ext != strings.ToLower(ext) {
		return base, ""
	}
	return base[:dot], ext
}

// IsSkippedFolder reports whether cymbal stays out of folders of that name.
func IsSkippedFolder(name string) bool { return skippedFolders.Has(name) }

// IsUnindexed is [IsSkippedFolder], and also true of a name that starts with a dot.
func IsUnindexed(name string) bool { return strings.HasPrefix(name, ".") || IsSkippedFolder(name) }

// IsProseFolder reports whether folders of that name mostly hold text.
func IsProseFolder(name string) bool { return proseFolders.Has(name) }

// IsBare reports whether a word is the name of a well-known file with no extension.
func IsBare(word string) bool { return bareFiles.Has(word) }
