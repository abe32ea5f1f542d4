package hostconfig

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// Settings returns a host's settings file at the site's scope.
func (s Site) Settings(host string) string {
	switch {
	case host == "codex":
		return s.Path(host, "config.toml")
	case s.Scope == Local:
		return s.Path(host, "settings.local.json")
	}
	return s.Path(host, "settings.json")
}

// Layers reads all of a host's settings files.
func (s Site) Layers(host string) Layers {
	files := []string{s.At(Project).Settings(host), s.At(User).Settings(host)}
	switch host {
	case "claude-code":
		files = slices.Insert(files, 0, s.At(Local).Settings(host))
	case "codex":
		files = append(files, systemFile(host, "config.toml"))
	case "gemini":
		files = append(files, cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), systemFile(host, "system-defaults.json")))
	}
	return append(Policies(host), Read(files...)...)
}

// Policies reads an administrator's settings files, which override the user's.
func Policies(host string) Layers {
	switch host {
	case "claude-code":
		dropIns, _ := filepath.Glob(systemFile(host, "managed-settings.d/*.json")) // The pattern is valid.
		slices.Reverse(dropIns)
		return Read(append(dropIns, systemFile(host, "managed-settings.json"))...)
	case "codex":
		return Read(systemFile(host, "requirements.toml"), systemFile(host, "managed_config.toml"))
	case "gemini":
		return Read(cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), systemFile(host, "settings.json")))
	}
	return nil
}

// SystemRoot goes before the paths of administrators' settings. Only tests set it.
var SystemRoot string

func systemFile(host, name string) string {
	dirs := map[string][3]string{
		"claude-code": {"/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`},
		"codex":       {"/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`},
		"gemini":      {"/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`},
	}[host]
	system := max(0, slices.Index([]string{"linux", "darwin", "windows"}, runtime.GOOS))
	return filepath.Join(SystemRoot+dirs[system], name)
}
