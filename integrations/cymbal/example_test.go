package cymbal_test

import (
	"context"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Where there is no index, the note is given unchecked.
func ExampleClient_Lookup() {
	var pace nudge.Pace
	report := nudge.Analyze(nudge.Call{Dir: "/src/shop", Line: "rg FindUser"})
	if note, reason := pace.Next(context.Background(), report, cymbal.Client{}); reason == "" {
		fmt.Println(note.Suggestion.Why())
	}
	// Output: If FindUser is a function or type of this project, it prints a definition of it.
}
