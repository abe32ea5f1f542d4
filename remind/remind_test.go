package remind_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

func TestPrimer(t *testing.T) {
	primer := remind.Primer()
	if len(primer) > 800 {
		t.Errorf("the primer has %d bytes, want at most 800", len(primer))
	}
	for _, topic := range []string{"The user", "by symbol", "have a shell", "`cymbal show NAME", "FILE:NAME", "`cymbal outline FILE", "Keep grep"} {
		if !strings.Contains(primer, topic) {
			t.Errorf("the primer lacks %q", topic)
		}
	}
	if strings.ContainsAny(primer, "<>") {
		t.Error("the primer has angle brackets, which Gemini escapes")
	}
}

func TestRemindersFit(t *testing.T) {
	for size, wantUsage := range map[int]bool{0: true, remind.MaxStep: true, remind.MaxStep + 1: false, remind.MaxShortStep: false} {
		note := remind.Reminder(strings.Repeat("x", size))
		if len(note) > 600 || strings.Contains(note, "FILE:NAME") != wantUsage || strings.ContainsAny(note, "<>\n") {
			t.Errorf("a step of %d bytes gives %d: %s", size, len(note), note)
		}
	}
}

func TestRecognize(t *testing.T) {
	earlier, err := os.ReadFile("earlier/navigate.md")
	if err != nil {
		t.Fatal(err)
	}
	text, want := "Next time, try `cymbal ` is no note without its end."+strings.Repeat(" ", 3000), []remind.Passage(nil)
	for _, ours := range []string{
		remind.Reminder("A step."), remind.Primer(), remind.ShortReminder("A step."), remind.ShortReminder("Another."), string(earlier),
		"Next time, try `cymbal show Open`. It prints the whole definition. Keep grep for strings, comments and config.",
	} {
		want = append(want, remind.Passage{Primer: remind.IsPrimer(ours), Start: len(text), End: len(text) + len(strings.TrimSpace(ours))})
		text += ours + "\noutput\n"
	}
	if diff := cmp.Diff(want, remind.Recognize(text)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !remind.IsPrimer(remind.Primer()) || remind.IsPrimer(remind.Primer()+"My own rule.\n") {
		t.Error("IsPrimer must hold for the exact text alone")
	}
}

func ExamplePrimer() {
	title, _, _ := strings.Cut(remind.Primer(), "\n")
	fmt.Println(title)
	// Output: ## Read code with cymbal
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
