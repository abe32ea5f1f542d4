package integrations

import (
	"cmp"
	_ "embed" // for the plugin
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
)

//go:embed opencode/plugin.js
var openCodePlugin string

// programLine starts the one line of the plugin that install fills in.
const programLine = "\nconst program = "

func openCode() host {
	dir := func(s site) string {
		return cmp.Or(os.Getenv("OPENCODE_CONFIG_DIR"), filepath.Join(s.homeOr("XDG_CONFIG_HOME", ".config"), "opencode"))
	}
	path := func(s site) string { return s.in(dir(s), ".opencode", "plugins/cymbal-opencode.js") }
	return host{
		name:    "opencode",
		program: "opencode",
		signs:   func(s site) []string { return []string{dir(s), s.inRoot(".opencode")} },
		hooks: func(s site) []target {
			other := s.at(User)
			if s.scope == User {
				other = s.at(Project)
			}
			program, _ := json.Marshal(s.program) // a string always encodes, and JSON is JavaScript
			return []target{script{
				paths: []string{path(s)},
				rival: path(other),
				text:  strings.Replace(openCodePlugin, programLine+`"cymbal-hook"`, programLine+string(program), 1),
				program: func(text string) (program string) {
					_, rest, _ := strings.Cut(text, programLine)
					_ = json.NewDecoder(strings.NewReader(rest)).Decode(&program) // else doctor finds it stale
					return program
				},
				probes: func(_, program string) (probes []probe) {
					for _, e := range []event{{"tool", "", nudgeVerb, claudeToolPayload}, {"session", "", remindVerb, "{}"}} {
						probes = append(probes, probe{e, append([]string{program}, e.verb.args(formats.OpenCode)...)})
					}
					return probes
				},
			}}
		},
	}
}
