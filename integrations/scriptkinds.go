package integrations

import (
	"encoding/json"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// programLine starts the one line of a plugin that install fills in.
const programLine = "\nconst program = "

// plugin returns the target for a JavaScript plugin, whose source has the bare name in
// its programLine. The plugin starts the binary without a shell, and falls back to PATH.
func (s site) plugin(host *protocol.Host, path, source string) script {
	_, text := swapProgram(source, s.program)
	return script{
		paths:  []string{path},
		text:   text,
		digest: digest(source),
		read: func(text string, notes edit.Notes) (age, []probe) {
			program, text := swapProgram(text, bareName)
			age, sh := ageOf(text, source, notes), posix
			switch age {
			case edited:
				return edited, nil
			case earlier:
				sh = firstPosix // The first plugin had no fallback.
			}
			var probes []probe
			for _, e := range eventsOf(host) {
				probes = append(probes, probe{event: e, command: command{sh, program, e.args()}})
			}
			return age, probes
		},
	}
}

// swapProgram returns a plugin's program, and its text with another one in that place.
func swapProgram(text, program string) (old, swapped string) {
	before, rest, _ := strings.Cut(text, programLine)
	decoder := json.NewDecoder(strings.NewReader(rest))
	if decoder.Decode(&old) != nil {
		return "", text
	}
	literal, _ := json.Marshal(program) // A string always encodes, and JSON is JavaScript.
	return old, before + programLine + string(literal) + rest[decoder.InputOffset():]
}

// hookScript returns the target for a shell script that runs the hook of the host's
// first event. It is in PowerShell if its name ends in .ps1.
func (s site) hookScript(host *protocol.Host, paths ...string) script {
	e, sh, header := eventsOf(host)[0], posix, "#!/bin/sh\n#"+managedLine+"\n"
	if strings.HasSuffix(paths[0], ".ps1") {
		sh, header = powerShell, "#"+managedLine+"\n"
	}
	return script{
		paths:      paths,
		text:       header + s.command(sh, e).String() + "\n",
		executable: sh == posix,
		read: func(text string, _ edit.Notes) (age, []probe) {
			line, hasHeader := strings.CutPrefix(strings.ReplaceAll(text, "\r\n", "\n"), header)
			c, unedited := s.asWritten(strings.TrimSpace(line), e)
			if !hasHeader || !unedited {
				return edited, nil
			}
			probes := []probe{{e, c, onStdin}}
			if c.shell.isRetired() {
				return earlier, probes
			}
			return current, probes
		},
		usersPart: func(text string) (string, bool) { return s.withoutOurLines(text, e) },
	}
}

// withoutOurLines takes our comment and our unedited command out of a shell script. It
// reports whether the user's own commands are all that is left.
func (s site) withoutOurLines(text string, e event) (rest string, ok bool) {
	for line := range strings.Lines(text) {
		trimmed := strings.TrimRight(line, "\r\n")
		// An indented command may be the only one in a branch, which can't be empty.
		if _, isCommand := s.asWritten(trimmed, e); !isCommand && trimmed != "#"+managedLine {
			rest += line
			ok = ok || !edit.IsBlank(line) && !strings.HasPrefix(strings.TrimSpace(line), "#")
		}
	}
	return rest, ok && !strings.Contains(rest, bareName)
}
