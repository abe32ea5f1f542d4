package source

import (
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// types are the names that rg, ack and ag have for cymbal's languages. Any other
// source extension stands for itself.
var types = []struct{ names, extensions wordlist.List }{
	{"all", sourceExtensions},
	{"c", "c h"},
	{"cpp cc", "cpp cc cxx c hpp hxx hh h"},
	{"csharp", "cs"},
	{"elixir", "ex exs"},
	{"golang", "go"},
	{"js javascript", "js jsx mjs cjs"},
	{"kotlin", "kt kts"},
	{"protobuf", "proto"},
	{"py python", "py pyw"},
	{"ruby", "rb rake gemspec"},
	{"rust", "rs"},
	{"sh shell", "sh bash zsh"},
	{"tf terraform", "tf hcl tfvars"},
	{"ts typescript", "ts tsx mts cts"},
}

func extensionsOf(typeName string) wordlist.List {
	for _, row := range types {
		if row.names.Has(typeName) {
			return row.extensions
		}
	}
	if sourceExtensions.Has(typeName) {
		return wordlist.List(typeName)
	}
	return ""
}

// IsSourceType reports whether a type, as in rg -t, is a language that cymbal indexes.
func IsSourceType(typeName string) bool { return extensionsOf(typeName) != "" }

// HasType reports whether a source file is of a type.
func HasType(path, typeName string) bool {
	_, extension := SplitExtension(paths.Base(path))
	return extensionsOf(typeName).Has(extension)
}

// IsCodeType is [IsSourceType] for any language.
func IsCodeType(typeName string) bool {
	const otherNames wordlist.List = "haskell ocaml perl erlang clojure julia fsharp fortran objc solidity powershell"
	return IsSourceType(typeName) || otherExtensions.Has(typeName) || otherNames.Has(typeName)
}
