package hookline

import (
	"testing"

	"pgregory.net/rapid"
)

// Each of these is in users' files, and has to be recognised for good. To change one,
// retire its form and add another.
func TestFormsOfTheLine(t *testing.T) {
	const path = `C:/O'Neil’s $x/h.exe`
	for c, want := range map[Line]string{
		{Posix, Name, "A"}:           `{ cymbal-hook A || true; } 2>/dev/null`,
		{Posix, "/my bin/h", "A"}:    `{ '/my bin/h' A || test -x '/my bin/h' || cymbal-hook A || true; } 2>/dev/null`,
		{PowerShell, Name, "A"}:      `try {cymbal-hook A 2>$null} catch {}; exit 0`,
		{PowerShell, path, "A"}:      `foreach ($hook in 'C:/O''Neil’’s $x/h.exe', 'cymbal-hook') {try {& $hook A 2>$null; break} catch {}}; exit 0`,
		{FirstPosix, path, "A"}:      `"C:/O'Neil’s \$x/h.exe" A 2>/dev/null || true`,
		{FirstPowerShell, path, "A"}: `& 'C:/O''Neil’’s $x/h.exe' A 2>$null; exit 0`,
		{AnyShell, Name, "A"}: `set payload -Description \''; ` +
			`try {if ($payload) {$payload | cymbal-hook A 2>$null} else {cymbal-hook A 2>$null}} catch {}; exit 0; ` +
			`{<#'; { cymbal-hook A || true \#>/dev/null; } 2>/dev/null`,
	} {
		if got := c.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEveryLineIsReadBack(t *testing.T) {
	e := Events("codex")[0]
	rapid.Check(t, func(t *rapid.T) {
		folder := rapid.StringOfN(rapid.RuneFrom([]rune("aé '\"’“$`\\(;#&%[*")), 0, 6, -1).Draw(t, "folder")
		program := rapid.SampledFrom([]string{Name, "/" + folder + "/cymbal-hook", `C:\` + folder + `\cymbal-hook.exe`, "/" + folder + "/renamed"}).Draw(t, "program")
		want := Line{Shell(rapid.IntRange(0, int(shells)-1).Draw(t, "shell")), program, e.Args()}
		if got, ok := AsWritten(want.String(), "", e); !ok || got != want {
			t.Fatalf("%s was read as %+v", want, got)
		}
	})
}

func TestWhoseLineItIs(t *testing.T) {
	for _, tt := range []struct {
		line  string
		owner Owner
		mixed bool
	}{
		{"cymbal-hook hook remind", Ours, false},
		{"~/bin/cymbal-hook nudge", Ours, false},
		{"CYMBAL_HOOK_MODE=remind cymbal-hook nudge", Ours, false},
		{"/opt/renamed nudge || cymbal-hook nudge", Ours, false},
		{"cymbal-hook nudge | tee log", Ours, true},
		{"cymbal-hook nudge && ./my-check.sh", Ours, true},
		{"cymbal-hook nudge || ./true", Ours, true},
		{"cymbal-hook nudge; cymbal hook nudge", Ours, true},
		{"cymbal hook nudge --format=json", Cymbals, false},
		{"command -v cymbal && cymbal hook nudge", Cymbals, true},
		{"my-cymbal-hook-logger nudge", Users, false},
		{"echo cymbal-hook nudge", Users, false},
		{"cymbal-hook remind > rules.md", Users, false},
		{"cymbal-hook stats", Users, false},
		{"cymbal index .", Users, false},
	} {
		if got := Read(tt.line, "", false); got.Owner != tt.owner || got.Mixed != tt.mixed {
			t.Errorf("%s: got %+v", tt.line, got)
		}
	}
}
