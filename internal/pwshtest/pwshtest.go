// Package pwshtest gives tests a real PowerShell.
package pwshtest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the pwsh that .ci/pwsh installed, or else the one on PATH. It skips the
// test if there is neither.
func Path(t testing.TB) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	installed := filepath.Join(filepath.Dir(here), "..", "..", ".tools", "pwsh", "bin", "pwsh")
	for _, name := range []string{installed, "pwsh"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("this test needs PowerShell 7: put pwsh on PATH, or run .ci/pwsh")
	return ""
}

// Run runs a script file, whose arguments are a file that holds input as JSON and a file
// for it to write JSON to. That is decoded into output. Files avoid the console's encoding.
func Run(t testing.TB, script string, input, output any) {
	t.Helper()
	pwsh, dir := Path(t), t.TempDir()
	in, out := filepath.Join(dir, "in.json"), filepath.Join(dir, "out.json")
	data, err := json.Marshal(input)
	if err == nil {
		err = os.WriteFile(in, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), pwsh, "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File", script, in, out)
	cmd.Env = append(os.Environ(), "HOME="+dir, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	if printed, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, bytes.TrimSpace(printed))
	}
	data, err = os.ReadFile(out)
	if err == nil {
		err = json.Unmarshal(data, output)
	}
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
}
