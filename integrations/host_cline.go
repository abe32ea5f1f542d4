package integrations

import (
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
)

func cline() host {
	dir := func(s site) string { return s.homeOr("CLINE_DIR", ".cline") }
	return host{
		name:    "cline",
		program: "cline",
		signs: func(s site) []string {
			return []string{dir(s), s.inHome("Documents/Cline"), s.inRoot(".clinerules"), s.inRoot(".cline")}
		},
		hooks: func(s site) []target {
			path := s.in(dir(s), ".cline", "hooks/PreToolUse")
			// The user may have a hook of their own under the first name.
			paths, start, runner := []string{path, path + ".sh"}, "#!/bin/sh\n", []string{}
			if s.windows {
				paths, start, runner = []string{path + ".ps1"}, "", []string{"powershell", "-NoProfile", "-File"}
			}
			payload := `{"tool_call":{"name":"run_commands","input":{"commands":[` + probeSearch + `]}}}`
			return []target{script{
				paths:      paths,
				text:       start + "#" + managedLine + "\n" + s.command(s.nativeShell(), nudgeVerb, formats.Cline) + "\n",
				executable: !s.windows,
				program: func(text string) string {
					_, line, _ := strings.Cut(text, managedLine)
					_, program := s.recognise(strings.TrimSpace(line))
					return program
				},
				probes: func(path, _ string) []probe {
					return []probe{{event{"PreToolUse", "", nudgeVerb, payload}, append(runner, path)}}
				},
			}}
		},
		rules: func(s site) []target {
			file := s.inRoot(".clinerules")
			t := rules{owner: "cline", path: filepath.Join(file, "cymbal.md"), others: []string{file}}
			if s.scope == User {
				t.path, t.others = filepath.Join(dir(s), "rules", "cymbal.md"), nil
			} else if isFile(file) {
				t.path = file
			}
			return []target{t}
		},
	}
}
