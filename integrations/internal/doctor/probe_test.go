package doctor

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/pwshtest"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// inTempFile is Cursor's third way on Windows, in which code follows the line.
const inTempFile = target.NoShell + 1

// build returns a fresh build of the real command.
func build(t *testing.T) string {
	dir := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", dir, "../../../cmd/cymbal-hook").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	binary, err := exec.LookPath(filepath.Join(dir, hookline.Name))
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// answer runs a probe's line in a shell, which must exit 0 and leave stderr alone, and returns its output.
func answer(t *testing.T, shell []string, p target.Probe, path string) string {
	t.Helper()
	inPowerShell := slices.Contains(shell, "-Command")
	code, stdin := deliver(p, inPowerShell)
	if p.Delivery == inTempFile {
		file := filepath.Join(t.TempDir(), "payload.json")
		_ = os.WriteFile(file, []byte(stdin), 0o600) // Without it there is no answer.
		code, stdin = "Get-Content -LiteralPath "+shellparse.PowerShell.Quote(file)+" -Raw -Encoding UTF8 | & { $input | "+code+" }; exit 127", ""
	}
	if inPowerShell { // pwsh may be started by a script that needs the usual PATH.
		code, path = "$env:PATH = '"+strings.ReplaceAll(path, "'", "''")+"'; "+code, os.Getenv("PATH")
	}
	cmd := exec.Command(shell[0], append(shell[1:], code)...)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	cmd.Env = append(os.Environ(), "PATH="+path, state.ProbeVariable+"=1", "HOME="+t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Errorf("%s ran\n%s\nand gave %v: %s", shell[0], code, err, &stderr)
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
			} else if err != nil || runtime.GOOS == "windows" && name != "powershell" {
				t.Skipf("there is no %s on PATH", name)
			}
			if strings.HasPrefix(name, "p") {
				test(t, []string{path, "-NoProfile", "-NonInteractive", "-Command"})
			} else {
				test(t, []string{path, "-c"})
			}
		})
	}
}

// checkForm runs one form of the line with the binary in place, moved, crashing and gone.
func checkForm(t *testing.T, binary string, shell []string, sh hookline.Shell, delivery target.Delivery) {
	dir, e := filepath.Join(t.TempDir(), "O'Neil’s “$x` (é) [1] #&;"), hookline.Events("cursor")[1]
	program, nowhere := filepath.Join(dir, filepath.Base(binary)), t.TempDir()
	expect := func(state, program, path string, answers bool) {
		line := hostconfig.Site{Windows: runtime.GOOS == "windows", Binary: program}.Line(sh, e)
		reply := answer(t, shell, target.Probe{Event: e, Line: line, Delivery: delivery}, path)
		if err := check(e, reply); answers && err != nil || !answers && reply != "" {
			t.Errorf("with the binary %s, %s gave %q", state, line, reply)
		}
	}
	expect("moved", program, filepath.Dir(binary), true)
	expect("gone", program, nowhere, false)
	expect("not on PATH", "", nowhere, false)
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
		if err := os.WriteFile(program, []byte("#!/bin/sh\n"+shellparse.Bash.Join(binary)+" \"$@\"\nexit 2\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		e = hookline.Events("cursor")[0] // The primer needs no payload, so a second run would give it too.
		expect("crashing after its reply", program, filepath.Dir(binary), true)
	}
}

func TestLinesSurviveInSh(t *testing.T) {
	binary := build(t)
	inShells(t, "sh dash bash zsh", func(t *testing.T, shell []string) {
		for _, delivery := range []target.Delivery{target.OnStdin, target.InText} {
			checkForm(t, binary, shell, hookline.Posix, delivery)
			checkForm(t, binary, shell, hookline.AnyShell, delivery)
		}
	})
}

func TestLinesSurviveInPowerShell(t *testing.T) {
	binary := build(t)
	inShells(t, "pwsh powershell", func(t *testing.T, shell []string) {
		checkForm(t, binary, shell, hookline.PowerShell, target.OnStdin)
		for _, delivery := range []target.Delivery{target.OnStdin, target.InText, inTempFile} {
			checkForm(t, binary, shell, hookline.AnyShell, delivery)
		}
	})
}

// Every line that PowerShell may get must answer there: those in committed files, and
// those of an install on Windows.
func TestInstalledLinesAnswerInPowerShell(t *testing.T) {
	binary := build(t)
	inShells(t, "pwsh powershell", func(t *testing.T, shell []string) {
		s := hostconfig.Site{Home: t.TempDir(), Root: t.TempDir(), Windows: true, Binary: binary}
		done := map[target.Probe]bool{} // Starting PowerShell is slow.
		for _, h := range hosts.All {
			for _, p := range append(installedProbes(t, h, s.At(hostconfig.User)), installedProbes(t, h, s.At(hostconfig.Project))...) {
				if done[p] || p.Delivery == target.NoShell {
					continue
				}
				done[p] = true
				if err := check(p.Event, answer(t, shell, p, filepath.Dir(binary))); err != nil {
					t.Errorf("%s: %s %v", h.Name, p.Line, err)
				}
			}
		}
		if len(done) == 0 {
			t.Error("no line was run")
		}
	})
}

// installedProbes installs a host's hooks into drafts that are never written, and returns their probes.
func installedProbes(t *testing.T, h hosts.Host, s hostconfig.Site) (probes []target.Probe) {
	j := new(draft.Workspace).Batch(s)
	for _, hooks := range h.At(s).Hooks {
		hooks.Install(j)
		seen := hooks.Inspect(j)
		if j.Err() != nil || seen.IsBroken() {
			t.Fatalf("%s: %v, %+v", h.Name, j.Err(), seen)
		}
		probes = append(probes, seen.Probes...)
	}
	return probes
}
