package integrations

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/pwshtest"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

func toolEvent(host string) event {
	e, _ := protocol.Named(host).Event(protocol.ToolUse)
	return event{e, protocol.Named(host)}
}

// Each of these is in users' files, and has to be recognised for good. To change one,
// retire its form and add another.
func TestFormsOfTheLine(t *testing.T) {
	const path = `C:/O'Neil’s $x/h.exe`
	for c, want := range map[command]string{
		{posix, bareName, "A"}:       `{ cymbal-hook A || true; } 2>/dev/null`,
		{posix, "/my bin/h", "A"}:    `{ '/my bin/h' A || test -x '/my bin/h' || cymbal-hook A || true; } 2>/dev/null`,
		{powerShell, bareName, "A"}:  `try {cymbal-hook A 2>$null} catch {}; exit 0`,
		{powerShell, path, "A"}:      `foreach ($hook in 'C:/O''Neil’’s $x/h.exe', 'cymbal-hook') {try {& $hook A 2>$null; break} catch {}}; exit 0`,
		{firstPosix, path, "A"}:      `"C:/O'Neil’s \$x/h.exe" A 2>/dev/null || true`,
		{firstPowerShell, path, "A"}: `& 'C:/O''Neil’’s $x/h.exe' A 2>$null; exit 0`,
		{anyShell, bareName, "A"}: `set payload -Description \''; ` +
			`try {if ($payload) {$payload | cymbal-hook A 2>$null} else {cymbal-hook A 2>$null}} catch {}; exit 0; ` +
			`{<#'; { cymbal-hook A || true \#>/dev/null; } 2>/dev/null`,
	} {
		if got := c.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEveryLineIsReadBack(t *testing.T) {
	e := toolEvent("codex")
	rapid.Check(t, func(t *rapid.T) {
		folder := rapid.StringOfN(rapid.RuneFrom([]rune("aé '\"’“$`\\(;#&%[*")), 0, 6, -1).Draw(t, "folder")
		program := pick(t, bareName, "/"+folder+"/cymbal-hook", `C:\`+folder+`\cymbal-hook.exe`, "/"+folder+"/renamed")
		want := command{shell(rapid.IntRange(0, int(shells)-1).Draw(t, "shell")), program, e.args()}
		if got, ok := (machine{}).asWritten(want.String(), e); !ok || got != want {
			t.Fatalf("%s was read as %+v", want, got)
		}
	})
}

func TestWhoseLineItIs(t *testing.T) {
	for _, tt := range []struct {
		line  string
		owner owner
		mixed bool
	}{
		{"cymbal-hook hook remind", ours, false},
		{"~/bin/cymbal-hook nudge", ours, false},
		{"CYMBAL_HOOK_MODE=remind cymbal-hook nudge", ours, false},
		{"/opt/renamed nudge || cymbal-hook nudge", ours, false},
		{"cymbal-hook nudge | tee log", ours, true},
		{"cymbal-hook nudge && ./my-check.sh", ours, true},
		{"cymbal-hook nudge || ./true", ours, true},
		{"cymbal-hook nudge; cymbal hook nudge", ours, true},
		{"cymbal hook nudge --format=json", cymbals, false},
		{"command -v cymbal && cymbal hook nudge", cymbals, true},
		{"my-cymbal-hook-logger nudge", theUsers, false},
		{"echo cymbal-hook nudge", theUsers, false},
		{"cymbal-hook remind > rules.md", theUsers, false},
		{"cymbal-hook stats", theUsers, false},
		{"cymbal index .", theUsers, false},
	} {
		if got := (machine{}).recognise(tt.line, false); got.owner != tt.owner || got.mixed != tt.mixed {
			t.Errorf("%s: got %+v", tt.line, got)
		}
	}
}

// inTempFile is Cursor's third way on Windows, in which code follows the line.
func inTempFile(file string) delivery {
	return func(line, payload string, _ bool) (code, stdin string) {
		_ = os.WriteFile(file, []byte(payload), 0o600) // Without it there is no answer.
		return "Get-Content -LiteralPath " + singleQuoted(file) + " -Raw -Encoding UTF8 | & { $input | " + line + " }; exit 127", ""
	}
}

var originalPath = os.Getenv("PATH")

// A run is one way in which a host runs a line.
type run struct {
	shell   []string
	deliver delivery
}

// answer runs a line, which must exit 0 and leave stderr alone, and returns its output.
func (r run) answer(t *testing.T, line, payload, path string) string {
	t.Helper()
	inPowerShell := slices.Contains(r.shell, "-Command")
	code, stdin := r.deliver(line, payload, inPowerShell)
	if inPowerShell { // pwsh may be started by a script that needs the usual PATH.
		code, path = "$env:PATH = "+singleQuoted(path)+"; "+code, originalPath
	}
	cmd := exec.Command(r.shell[0], append(r.shell[1:], code)...)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	cmd.Env = append(os.Environ(), "PATH="+path, state.ProbeVariable+"=1", "HOME="+t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Errorf("%s ran\n%s\nand gave %v: %s", r.shell[0], code, err, &stderr)
	}
	return string(out)
}

// inShells runs a test in each of the named shells that this machine has.
func inShells(t *testing.T, names string, test func(t *testing.T, shell []string)) {
	for name := range strings.FieldsSeq(names) {
		t.Run(name, func(t *testing.T) {
			path, err := exec.LookPath(name)
			if name == "pwsh" {
				path = pwshtest.Path(t)
			} else if err != nil {
				t.Skipf("there is no %s on PATH", name)
			}
			if strings.HasPrefix(name, "p") {
				test(t, []string{path, "-NoProfile", "-NonInteractive", "-Command"})
			} else {
				needsUnix(t)
				test(t, []string{path, "-c"})
			}
		})
	}
}

// checkForm runs one form of the line with the binary in place, moved, crashing and gone.
func checkForm(t *testing.T, sh shell, r run) {
	dir, e := filepath.Join(t.TempDir(), "O'Neil’s “$x` (é) [1] #&;"), toolEvent("cursor")
	program, nowhere := filepath.Join(dir, filepath.Base(binary)), t.TempDir()
	expect := func(state, program, path string, answers bool) {
		line := site{machine: machine{program: program, windows: filepath.Separator == '\\'}}.command(sh, e).String()
		reply := r.answer(t, line, e.host.Sample(e.Event), path)
		if err := (probe{event: e}).check([]byte(reply)); answers && err != nil || !answers && reply != "" {
			t.Errorf("with the binary %s, %s gave %q", state, line, reply)
		}
	}
	expect("moved", program, filepath.Dir(binary), true)
	expect("gone", program, nowhere, false)
	expect("not on PATH", bareName, nowhere, false)
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(binary))); err != nil {
		t.Fatal(err)
	}
	expect("in place", program, nowhere, true)
	if filepath.Separator == '/' {
		if err := os.WriteFile(program, []byte("#!/bin/sh\necho panic >&2\nexit 2\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		expect("crashing", program, nowhere, false)
		// Two replies would be a wrong answer.
		if err := os.WriteFile(program, []byte("#!/bin/sh\n"+posixQuoted(binary)+" \"$@\"\nexit 2\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		e = eventsOf(e.host)[0] // The primer needs no payload, so a second run would give it too.
		expect("crashing after its reply", program, filepath.Dir(binary), true)
	}
}

func TestLinesSurviveInSh(t *testing.T) {
	inShells(t, "sh dash bash zsh", func(t *testing.T, shell []string) {
		for _, deliver := range []delivery{onStdin, inText} {
			checkForm(t, posix, run{shell, deliver})
			checkForm(t, anyShell, run{shell, deliver})
		}
	})
}

func TestLinesSurviveInPowerShell(t *testing.T) {
	inShells(t, "pwsh powershell", func(t *testing.T, shell []string) {
		checkForm(t, powerShell, run{shell, onStdin})
		for _, deliver := range []delivery{onStdin, inText, inTempFile(filepath.Join(t.TempDir(), "payload.json"))} {
			checkForm(t, anyShell, run{shell, deliver})
		}
	})
}

// Every line that PowerShell may get must answer there: those in committed files, and
// those of an install on Windows.
func TestInstalledLinesAnswerInPowerShell(t *testing.T) {
	inShells(t, "pwsh powershell", func(t *testing.T, shell []string) {
		s := newSandbox(t, nil)
		m := machine{home: s.path("home"), root: s.path("p"), program: binary, windows: true}
		done := map[string]bool{} // Starting PowerShell is slow.
		for _, h := range hosts() {
			for _, at := range []site{m.at(User), m.at(Project)} {
				for _, p := range installedProbes(s, h, at) {
					line := p.command.String()
					if code, _ := p.deliver(line, "", true); !done[code] {
						done[code] = true
						if err := p.check([]byte(run{shell, p.deliver}.answer(t, line, p.host.Sample(p.Event), filepath.Dir(binary)))); err != nil {
							t.Errorf("%s: %s %v", h.name, line, err)
						}
					}
				}
			}
		}
		if len(done) == 0 {
			t.Error("no line was run")
		}
	})
}

// installedProbes installs a host's hooks into drafts, and returns the probes of the
// lines that a shell would run.
func installedProbes(s *sandbox, h host, at site) (probes []probe) {
	if h.hooks == nil {
		return nil
	}
	d := (&workspace{machine: at.machine}).drafts(at)
	for _, target := range h.hooks(at) {
		s.must(target.install(d))
		seen, err := target.inspect(d)
		if s.must(err); len(seen.problems)+len(seen.warnings) > 0 {
			s.Fatalf("%s: %+v", h.name, seen)
		}
		for _, p := range seen.probes {
			if p.deliver != nil {
				probes = append(probes, p)
			}
		}
	}
	return probes
}
