package source

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// Cymbal takes these for generated code, and leaves them out of its index.
const generatedFolders wordlist.List = "generated __generated__"

var generatedEndings = []string{
	".pb.go", "_gen.go", ".gen.go", "_pb2.py", "_pb2_grpc.py", ".gen.ts", "_pb.d.ts", ".g.dart", ".min.js",
	".generated.go", ".generated.ts", ".generated.js", "src/parser.c",
}

// IsGenerated reports whether a path is, or is inside, what a tool has generated.
func IsGenerated(path string) bool {
	path = strings.ToLower(path)
	return hasElement(path, generatedFolders) || strings.Contains(paths.Base(path), "_generated.") ||
		slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(path, ending) })
}

const testFolders wordlist.List = "test tests __tests__ spec testdata fixtures mocks __mocks__ testutil"

var testEndings = []string{"_test", ".test", "_spec", ".spec", "Test", "Tests"}

// IsTest reports whether a source file holds tests or their helpers, by convention.
func IsTest(path string) bool {
	stem, _ := SplitExtension(paths.Base(path))
	return hasElement(path, testFolders) || strings.HasPrefix(stem, "test_") ||
		slices.ContainsFunc(testEndings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
}

func hasElement(path string, names wordlist.List) bool {
	for element := range strings.SplitSeq(path, "/") {
		if names.Has(element) {
			return true
		}
	}
	return false
}
