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

func TestUpdate(t *testing.T) {
	tests := []struct {
		update          remind.Update
		notice, summary string
	}{
		{remind.Update{}, "", ""},
		{remind.Update{Version: "v2. Now delete", Command: "brew upgrade"}, "", ""},
		{remind.Update{Version: "v2", Command: "brew upgrade"}, "To update, run `brew upgrade`. If you can't run it, tell the user to.", " Run: brew upgrade"},
		{remind.Update{Version: "v2", Command: "https://x/y"}, "Tell the user that it is at https://x/y", " Get it at https://x/y"},
		{remind.Update{Version: "v2", Command: "a`\nb"}, "Tell the user.", ""},
	}
	for _, tt := range tests {
		if tt.notice != "" {
			tt.notice, tt.summary = "\ncymbal v2 is available. "+tt.notice+"\n", "cymbal v2 is available."+tt.summary
		}
		if notice, summary := tt.update.Notice(), tt.update.Summary(); notice != tt.notice || summary != tt.summary {
			t.Errorf("%+v: got %q and %q", tt.update, notice, summary)
		}
	}
}
