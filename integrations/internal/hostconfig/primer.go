package hostconfig

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// rulesFiles are the files whose text a host gives the model at the start of every session.
// Of the names in a|b it reads the first that exists. The user's files are in the host's
// folder, unless they start with ~/.
var rulesFiles = map[string]struct{ project, user string }{
	"claude-code": {"CLAUDE.md CLAUDE.local.md .claude/CLAUDE.md .claude/rules/*.md", "CLAUDE.md rules/*.md"},
	"cline":       {"AGENTS.md .clinerules .clinerules/*.md .cline/rules/*.md", "rules/*.md ~/Documents/Cline/Rules/*.md"},
	"codex":       {"AGENTS.override.md|AGENTS.md", "AGENTS.override.md|AGENTS.md"},
	"copilot":     {"AGENTS.md CLAUDE.md GEMINI.md .github/copilot-instructions.md", "copilot-instructions.md"},
	"cursor":      {"AGENTS.md .cursor/rules/*.mdc", "rules/*.mdc"},
	"devin":       {"AGENTS.md .windsurfrules .devin/rules/*.md .windsurf/rules/*.md", "AGENTS.md"},
	"gemini":      {"GEMINI.md", "GEMINI.md"},
	"kilo":        {"AGENTS.md|CLAUDE.md", "AGENTS.md"},
	"opencode":    {"AGENTS.md|CLAUDE.md", "AGENTS.md"},
	"pi":          {"AGENTS.md|CLAUDE.md", "AGENTS.md"},
	"qwen":        {"AGENTS.md QWEN.md", "QWEN.md"},
	"vscode":      {"AGENTS.md .github/copilot-instructions.md", ""},
}

// HasPrimer reports whether a host that works in dir reads our primer in a rules file: in
// our block, or as pasted output of remind, of any release.
func HasPrimer(host, dir string) bool {
	s, err := Find(dir)
	return err == nil && slices.ContainsFunc(s.RulesFiles(host), func(path string) bool {
		text := disk.PeekSmall(path)
		const codexLimit = 32 << 10 // It drops the rest, and our block is at the end.
		return HoldsPrimer(text) && isAlwaysLoaded(host, path, text) && (host != "codex" || len(text) <= codexLimit)
	})
}

// HoldsPrimer reports whether a rules file's text has our primer.
func HoldsPrimer(text string) bool {
	block, _ := edit.FindBlock(text)
	return !edit.IsBlank(block.Body()) || PastedPrimer(text).Primer
}

// PastedPrimer returns the first primer in a text, or the zero Passage.
func PastedPrimer(text string) remind.Passage {
	for _, p := range remind.Recognize(text) {
		if p.Primer {
			return p
		}
	}
	return remind.Passage{}
}

// RulesFiles returns the rules files that a host finds for the user and the project.
func (s Site) RulesFiles(host string) []string {
	return append(s.Glob(s.Root, rulesFiles[host].project), s.Glob(s.At(User).Path(host, ""), rulesFiles[host].user)...)
}

// Glob returns the files in dir that match a list of patterns, written as in rulesFiles.
func (s Site) Glob(dir, patterns string) (paths []string) {
	for alternatives := range strings.FieldsSeq(patterns) {
		for pattern := range strings.SplitSeq(alternatives, "|") {
			base := dir
			if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
				base, pattern = s.Home, rest
			}
			names, _ := fs.Glob(os.DirFS(base), pattern) // The patterns are valid.
			for _, name := range names {
				paths = append(paths, filepath.Join(base, name))
			}
			if len(names) > 0 {
				break
			}
		}
	}
	return paths
}

// isAlwaysLoaded goes by the front matter of a file in a folder of rules.
func isAlwaysLoaded(host, path, text string) bool {
	settings := FrontMatter(text)
	switch inFolder := filepath.Base(filepath.Dir(path)) == "rules"; {
	case host == "cursor" && inFolder:
		return strings.Contains(settings, "alwaysApply: true")
	case host == "devin" && inFolder:
		return strings.Contains(settings, "trigger: always_on")
	}
	return !strings.Contains(settings, "\npaths:") // Such a rule waits for one of those files.
}

// FrontMatter returns the settings at the top of a Markdown file, or "".
func FrontMatter(text string) string {
	if settings, _, closed := strings.Cut(text, "\n---"); closed && strings.HasPrefix(text, "---") {
		return settings
	}
	return ""
}
