package remind_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

func TestPrimers(t *testing.T) {
	asks := []string{"The user", "paid for again", fmt.Sprintf("under %d KB", remind.Budget/1000)}
	for primer, topics := range map[string][]string{
		remind.Primer():      append(asks, "`cymbal show NAME", "`cymbal outline FILE", "Keep grep", "refused or fails"),
		remind.PlainPrimer(): asks,
	} {
		if len(primer) > 1000 || strings.ContainsAny(primer, "<>") { // Gemini escapes angle brackets
			t.Errorf("%d bytes, or an angle bracket: %s", len(primer), primer)
		}
		for _, topic := range topics {
			if !strings.Contains(primer, topic) {
				t.Errorf("%q is missing from: %s", topic, primer)
			}
		}
	}
	if strings.Contains(remind.PlainPrimer(), "cymbal") {
		t.Error("the plain primer mentions cymbal")
	}
}

func TestReminder(t *testing.T) {
	step := strings.Repeat("x", remind.MaxStep)
	for _, tt := range []struct {
		reminder   remind.Reminder
		has, lacks string
	}{
		{remind.Reminder{}, "lists a file's. In a definition of over 80 lines", "This call"},
		{remind.Reminder{Bytes: 18_600, Step: step}, "asks for 19 KB of source", "paging"},
		{remind.Reminder{Bytes: 999_999, Step: step}, step, "MB"},
		{remind.Reminder{Bytes: 5e6, Step: step}, "over 1 MB", "5000"},
		{remind.Reminder{Paging: true, Step: step}, "paging", "This call"},
		{remind.Reminder{Brief: true, Step: step}, step, "FILE"},
		{remind.Reminder{Brief: true}, "FILE", "  "},
		{remind.Reminder{Plain: true, Bytes: 9000, Step: "Run cymbal."}, "9 KB", "cymbal"},
	} {
		text := tt.reminder.String()
		if !strings.Contains(text, tt.has) || strings.Contains(text, tt.lacks) || !strings.Contains(text, "under 6 KB") {
			t.Errorf("want %q and no %q in: %s", tt.has, tt.lacks, text)
		}
		if len(text) > 800 || strings.ContainsAny(text, "<>\n") {
			t.Errorf("%d bytes, or a bad character: %s", len(text), text)
		}
	}
}

func TestRecognize(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile("earlier/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	text, want := "Next time, try `cymbal ` is no note without its end."+strings.Repeat(" ", 3000), []remind.Passage(nil)
	for _, ours := range []string{
		remind.Reminder{Step: "A step."}.String(), remind.Primer(), remind.PlainPrimer(), remind.Reminder{Plain: true}.String(),
		remind.Reminder{Step: "A step.", Brief: true, Bytes: 9000}.String(), read("navigate.md"), read("symbols.md"),
		"The user installed cymbal, a code index, to keep your context small. It reads source. Keep grep for strings and to list every use.",
		"To keep your context small, the user installed cymbal: a step. Keep grep for strings and to list every use.",
		"Next time, try `cymbal show Open`. It prints the whole definition. Keep grep for strings, comments and config.",
	} {
		want = append(want, remind.Passage{Primer: strings.HasPrefix(ours, "##"), Start: len(text), End: len(text) + len(strings.TrimSpace(ours))})
		text += ours + "\noutput\n"
	}
	if diff := cmp.Diff(want, remind.Recognize(text)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !remind.IsPrimer(remind.Primer()) || !remind.IsPrimer(read("symbols.md")) || remind.IsPrimer(remind.Primer()+"My own rule.\n") {
		t.Error("IsPrimer must hold for the exact text alone")
	}
}

func ExamplePrimer() {
	title, _, _ := strings.Cut(remind.Primer(), "\n")
	fmt.Println(title)
	// Output: ## Read little, with cymbal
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
