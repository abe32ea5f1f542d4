package remind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

func TestPrimer(t *testing.T) {
	primer := remind.Primer()
	if len(primer) > 800 {
		t.Errorf("the primer has %d bytes, want at most 800", len(primer))
	}
	for _, verb := range strings.Fields("search show investigate refs impact trace impls") {
		if !strings.Contains(primer, "`cymbal "+verb+" NAME`") {
			t.Errorf("the primer lacks cymbal %s", verb)
		}
	}
	for _, topic := range []string{"Batch", "grep is the right tool"} {
		if !strings.Contains(primer, topic) {
			t.Errorf("the primer lacks %q", topic)
		}
	}
	if strings.ContainsAny(primer, "<>") {
		t.Error("the primer has angle brackets, which Gemini escapes")
	}
}

func ExamplePrimer() {
	title, _, _ := strings.Cut(remind.Primer(), "\n")
	fmt.Println(title)
	// Output: ## Navigate code with cymbal
}
