package target

import (
	"embed"
	"encoding/json"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

//go:embed plugins/*.js
var plugins embed.FS

// Plugin returns the target for a host that loads JavaScript. The shared code and the file
// with its hooks are joined, because the host would take a second for another plugin.
func Plugin(s hostconfig.Site, host, path, hooksFile string) Script {
	core, _ := plugins.ReadFile("plugins/core.js") // Both are in the binary.
	hooks, _ := plugins.ReadFile("plugins/" + hooksFile)
	source := strings.ReplaceAll(string(core), "\nexport ", "\n")
	_, source = swapConstant(source, "format", protocol.Named(host).Format)
	_, source = swapConstant(source, "tools", protocol.Named(host).Tools)
	_, afterImport, _ := strings.Cut(string(hooks), "\n")
	source += afterImport
	_, text := swapConstant(source, "program", s.Program())
	return Script{
		paths:  []string{path},
		text:   text,
		digest: draft.Digest(source),
		read: func(text string, memo edit.Memo) (age, []Probe) {
			program, text := swapConstant(text, "program", hookline.Name)
			age, sh := ageOf(text, source, memo), hookline.Posix
			if age == edited {
				return edited, nil
			}
			if !strings.Contains(text, "existsSync(program)") { // The first plugin didn't fall back to PATH.
				sh = hookline.FirstPosix
			}
			var probes []Probe
			for _, e := range hookline.Events(host) {
				probes = append(probes, Probe{Event: e, Line: hookline.Line{Shell: sh, Program: program, Args: e.Args()}, Delivery: NoShell})
			}
			return age, probes
		},
	}
}

// swapConstant returns the value of a JavaScript constant, and the code with another value.
func swapConstant[T any](code, name string, value T) (old T, swapped string) {
	start := "\nconst " + name + " = "
	before, rest, _ := strings.Cut(code, start)
	decoder := json.NewDecoder(strings.NewReader(rest))
	if err := decoder.Decode(&old); err != nil {
		return old, code
	}
	literal, _ := json.Marshal(value) // Strings always encode, and JSON is JavaScript.
	return old, before + start + string(literal) + rest[decoder.InputOffset():]
}

// HookScript returns the target for a shell script that runs the hook of the host's
// first event. On Windows it is in PowerShell.
func HookScript(s hostconfig.Site, host string, paths ...string) Script {
	e, sh, header := hookline.Events(host)[0], hookline.Posix, "#!/bin/sh\n#"+managedLine+"\n"
	if s.Windows {
		sh, header = hookline.PowerShell, "#"+managedLine+"\n"
	}
	return Script{
		paths:      paths,
		text:       header + s.Line(sh, e).String() + "\n",
		executable: !s.Windows,
		read: func(text string, _ edit.Memo) (age, []Probe) {
			code, hasHeader := strings.CutPrefix(strings.ReplaceAll(text, "\r\n", "\n"), header)
			switch line, unedited := hookline.AsWritten(strings.TrimSpace(code), s.Binary, e); {
			case !hasHeader || !unedited:
				return edited, nil
			case line.Shell.IsRetired():
				return earlier, []Probe{{Event: e, Line: line}}
			default:
				return current, []Probe{{Event: e, Line: line}}
			}
		},
		usersPart: func(text string) string { return withoutOurLines(s, text, e) },
	}
}

// withoutOurLines takes our comment and our unedited command out of a shell script. It
// returns "" unless the user's own commands are all that is left.
func withoutOurLines(s hostconfig.Site, text string, e hookline.Event) (rest string) {
	hasCommands := false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimRight(line, "\r\n")
		// An indented command may be the only one in a branch, which can't be empty.
		if _, isOurs := hookline.AsWritten(trimmed, s.Binary, e); !isOurs && trimmed != "#"+managedLine {
			rest += line
			hasCommands = hasCommands || !edit.IsBlank(line) && !strings.HasPrefix(strings.TrimSpace(line), "#")
		}
	}
	if !hasCommands || strings.Contains(rest, hookline.Name) {
		return ""
	}
	return rest
}
