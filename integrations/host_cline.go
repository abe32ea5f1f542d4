package integrations

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func cline() host {
	dir := func(s site) string { return s.homeOr("CLINE_DIR", ".cline") }
	return host{
		name:    "cline",
		program: "cline",
		signs: func(s site) []string {
			return []string{dir(s), s.inHome("Documents/Cline")}
		},
		hooks: func(s site) []target {
			// The CLI looks in both folders, so one script in the extension's serves both.
			cliOnly := clineScripts(s, s.in(dir(s), ".cline", "hooks"))
			if clineExtensionHooks(s) == "" {
				return []target{s.hookScript(protocol.Named("cline"), cliOnly...)}
			}
			t := s.hookScript(protocol.Named("cline"), clineScripts(s, clineExtensionHooks(s))...)
			t.former = cliOnly
			return []target{t}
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
		advice: func(s site) []string {
			folder := clineExtensionHooks(s)
			if folder == "" {
				return []string{"Cline's editor extension looks for hooks in .clinerules/hooks, but .clinerules is a file here; " +
					"`cymbal-hook install cline --scope user` serves the extension too"}
			}
			if own := clineScripts(s, folder)[0]; isFile(own) && scriptOwner(edit.Peek(own)) != ours {
				return []string{"Cline's editor extension runs only your own " + own + "; the CLI runs ours too"}
			}
			return nil
		},
	}
}

// clineExtensionHooks returns the folder in which the editor extension looks for hooks,
// or "" if a file is in its way.
func clineExtensionHooks(s site) string {
	if s.scope == User {
		return s.inHome("Documents/Cline/Hooks")
	}
	if isFile(s.inRoot(".clinerules")) {
		return ""
	}
	return s.inRoot(".clinerules/hooks")
}

// clineScripts returns the names that a hook may have in a folder. The extension takes
// only the first, and the second is for when the user has a hook of their own.
func clineScripts(s site, folder string) []string {
	path := filepath.Join(folder, "PreToolUse")
	if s.windows {
		return []string{path + ".ps1"}
	}
	return []string{path, path + ".sh"}
}
