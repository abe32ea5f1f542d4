package cymbal_test

import (
	"context"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Where there is no cymbal or no index, the nudge is given unchecked.
func ExampleClient_Lookup() {
	var pace nudge.Pace
	report := nudge.Analyze(nudge.Call{Dir: "/src/shop", Line: "rg FindUser"})
	if s, reason := pace.Next(context.Background(), report, cymbal.Client{}); reason == "" {
		fmt.Println(s, s.Places)
	}
	// Output: cymbal show FindUser []
}
