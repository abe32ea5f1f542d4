package integrations

import (
	_ "embed" // for the plugins
	"encoding/json"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

var (
	//go:embed plugins/core.js
	pluginCore string
	//go:embed plugins/opencode.js
	openCodeHooks string
	//go:embed plugins/pi.js
	piHooks string
)

// joinedPlugin returns the target for a host that loads JavaScript. The shared code and
// the host's hooks become one file, because the host would take a second for another plugin.
func (s site) joinedPlugin(hostName, path, hooks string) script {
	h := protocol.Named(hostName)
	core := strings.ReplaceAll(pluginCore, "\nexport ", "\n")
	core = setConstant(core, "format", h.Format)
	core = setConstant(core, "tools", h.ToolNames())
	_, afterImport, _ := strings.Cut(hooks, "\n")
	return s.plugin(h, path, core+afterImport)
}

// setConstant gives a new value to a JavaScript constant that has a line to itself.
func setConstant(code, name string, value any) string {
	start := "\nconst " + name + " = "
	before, rest, _ := strings.Cut(code, start)
	_, after, _ := strings.Cut(rest, "\n")
	literal, _ := json.Marshal(value) // Strings always encode, and JSON is JavaScript.
	return before + start + string(literal) + ";\n" + after
}
