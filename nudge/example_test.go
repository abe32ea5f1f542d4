package nudge_test

import (
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

func ExampleCommand() {
	if s, ok := nudge.Command("cd store && rg -n 'func FindUser'"); ok {
		fmt.Println(s)
		fmt.Println(s.Why())
	}
	// Output:
	// cymbal show FindUser
	// If FindUser is a function or type of this project, it prints a definition of it.
}

func ExampleAnalyze() {
	report := nudge.Analyze(nudge.Call{Dir: "/src/shop", Line: `go test | grep FAIL; grep -rn 'Open(\|Close(' /src/shop/db`})
	for _, f := range report.Searches {
		if f.Reason != "" {
			fmt.Println(f.Search.Patterns, "silent:", f.Reason.Text())
		} else {
			fmt.Println(f.Search.Patterns, f.Suggestion)
		}
	}
	// Output:
	// [FAIL] silent: it filters its input and searches no files
	// [Open(\|Close(] cymbal refs Open Close
}

// A host's own grep tool needs no command line.
func ExampleSearch() {
	search := nudge.Search{Tool: "Grep", Patterns: []string{"implements Reader"}, Globs: []string{"*.ts"}}
	s, ok := nudge.Analyze(nudge.Call{Search: &search}).Suggestion()
	fmt.Println(s, ok)
	// Output: cymbal impls Reader true
}
