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

// IsDotNetOutput reports whether a path is in a folder that .NET builds into, such as
// bin/Debug. By itself bin says nothing, since many projects keep scripts there.
func IsDotNetOutput(path string) bool {
	const outputs = "bin/debug bin/release bin/x64 bin/x86 obj/debug obj/release obj/x64 obj/x86"
	path = "/" + strings.ToLower(path) + "/"
	return slices.ContainsFunc(strings.Fields(outputs), func(folder string) bool { return strings.Contains(path, "/"+folder+"/") })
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
	return slices.ContainsFunc(strings.Split(path, "/"), names.Has)
}
