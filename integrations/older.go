package integrations

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// This file finds what users have left from the hook inside cymbal itself.

const olderHook = "cymbal's own older hook is here, and would fire as well as ours"

// olderHooks reports the entries that run cymbal's own hook. Install replaces only the
// plain ones, since a wrapper is the user's work.
func (t settings) olderHooks(s site, doc *edit.JSON) (problems []problem) {
	for h := range t.entries(doc) {
		p := problem{t.path, olderHook, ""}
		switch r := s.readEntry(doc, h); {
		case r.owner == cymbals && !r.mixed:
		case slices.ContainsFunc(h.lines[:], runsOlderHook):
			p.fix = "take `cymbal hook` out of the " + h.event + " entry, which install leaves alone because you wrapped it"
		default:
			if p.path = s.scriptWithOlderHook(h.line(s.windows)); p.path == "" {
				continue
			}
			p.fix = "take `cymbal hook` out of this script, which " + t.path + " runs"
		}
		if !slices.Contains(problems, p) {
			problems = append(problems, p)
		}
	}
	return problems
}

func runsOlderHook(code string) bool {
	if !strings.Contains(code, "cymbal") {
		return false
	}
	commands, _ := shellparse.Parse(code) // Code that doesn't parse has no commands.
	return slices.ContainsFunc(commands, func(c *shellparse.Command) bool { return readCall(c).owner == cymbals })
}

// scriptWithOlderHook returns a shell script that the line names and that runs cymbal's
// own hook, or "". The script is only read.
func (s site) scriptWithOlderHook(line string) string {
	commands, _ := shellparse.Parse(line)
	for _, c := range commands {
		// The script is the program, or else the first argument of its interpreter.
		for _, word := range c.Args[:min(2, len(c.Args))] {
			if path := s.expand(word.Text); runsOlderHook(edit.PeekSmall(path)) {
				return path
			}
		}
	}
	return ""
}

// expand returns the file that a word of a hook's line names. Hosts give hooks the
// project's root in variables such as CLAUDE_PROJECT_DIR.
func (s site) expand(word string) string {
	if rest, ok := strings.CutPrefix(word, "~/"); ok {
		word = "$HOME/" + rest
	}
	path := os.Expand(word, func(name string) string {
		if strings.HasSuffix(name, "_PROJECT_DIR") {
			return s.root
		}
		return os.Getenv(name)
	})
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return s.inRoot(path)
}

// pastedPrimers reports the files of rules in which the user has cymbal's own primer, or
// the policy from its guide. The agent would read that as well as ours.
func (m machine) pastedPrimers() (findings []Finding) {
	openings := []string{"This project is indexed by cymbal", "Use `cymbal` CLI for code navigation"}
	for _, path := range m.instructionFiles() {
		text := edit.Peek(path)
		if slices.ContainsFunc(openings, func(opening string) bool { return strings.Contains(text, opening) }) {
			findings = append(findings, Finding{
				Level: Warning, Path: path, Text: "cymbal's own primer is pasted here, so the agent reads two",
				Fix: "delete the passage about cymbal",
			})
		}
	}
	return findings
}

// instructionFiles returns the usual files of rules for agents, each file once.
func (m machine) instructionFiles() (paths []string) {
	user := m.at(User)
	candidates := append(zedFiles(user), filepath.Join(claudeDir(user), "CLAUDE.md"), filepath.Join(codexDir(user), "AGENTS.md"))
	for dir, patterns := range map[string]string{
		m.root: "CLAUDE.local.md .claude/CLAUDE.md CONVENTIONS.md QWEN.md .roorules .*cymbal*.md .*/rules/* .clinerules/*",
		m.home: ".gemini/GEMINI.md .qwen/QWEN.md .config/*/AGENTS.md .copilot/*.md .codeium/*/memories/*.md .*cymbal*.md .*/rules/*",
	} {
		for pattern := range strings.FieldsSeq(patterns) {
			names, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are valid.
			for _, name := range names {
				candidates = append(candidates, filepath.Join(dir, name))
			}
		}
	}
	slices.Sort(candidates)
	for _, path := range candidates {
		if isFile(path) && !slices.ContainsFunc(paths, func(seen string) bool { return sameFile(seen, path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}
