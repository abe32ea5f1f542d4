package integrations

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

func pick(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

// saved returns text as one editor or another saves it.
func saved(t *rapid.T, text string) string {
	return pick(t, "", "", disk.BOM) + strings.ReplaceAll(text, "\n", pick(t, "\n", "\r\n"))
}

// jsonFile generates settings in any layout, with parts of what we add already there.
func jsonFile(t *rapid.T) string {
	unit, strict := pick(t, "", " ", "  ", "    ", "\t"), rapid.Bool().Draw(t, "strict")
	gap := func(depth int) string {
		comment := ""
		if !strict {
			comment = pick(t, "", "", "", " /* a, ] */", " // b, }\n")
		}
		if unit == "" {
			return comment + pick(t, "", " ")
		}
		return comment + pick(t, "\n", "\n", "\n", " \n", "\n\n", " ") + strings.Repeat(unit, depth)
	}
	container := func(brackets string, depth int, candidates ...string) string {
		items := rapid.Permutation(candidates).Draw(t, "order")[:rapid.IntRange(0, len(candidates)).Draw(t, "count")]
		text := brackets[:1]
		for i, item := range items {
			if text += gap(depth+1) + item; i < len(items)-1 || !strict && rapid.Bool().Draw(t, "comma") {
				text += pick(t, ",", ",", " ,")
			}
		}
		return text + pick(t, "", gap(depth)) + brackets[1:]
	}
	event := func(name string) string {
		return `"` + name + `": ` + container("[]", 2, `{"matcher": "Bash|Grep|Glob", "hooks": [{"command": "x && y"}]}`,
			`{"command": "my-cymbal-hook-logger", "hooks": []}`)
	}
	return saved(t, pick(t, "", "\n")+container("{}", 0, `"n": 1.50`, `"s":"é\u00e9 <&>"`, `"version": 1`, `"sandbox": `+container("{}", 1, `"filesystem": {}`),
		`"hooks": `+container("{}", 1, event("PreToolUse"), event("SessionStart"), event("postToolUse"), event("Stop")),
		`"permissions": `+container("{}", 1, `"deny": []`, `"ask": []`, `"allow": `+container("[]", 2, `"Read"`, `"Bash(cymbal show *)"`)),
	)+pick(t, "", "\n", "\n\n"))
}

func markdownFile(t *rapid.T) string {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{
		"", " ", "# Rules", "Use cymbal-hook.", "caf\xe9", "old mac\r", "`<!-- cymbal-hook:end -->`", "<!-- other:begin -->",
	}), 0, 6).Draw(t, "lines")
	return saved(t, strings.Join(lines, "\n"))
}

func yamlFile(t *rapid.T) string {
	item := pick(t, "a.md", "'b c.md'", `"é.md"`, "docs/ü x.md")
	comment := pick(t, "", " ", "  # mine")
	read := pick(t, "", "read:"+comment, "read: "+item+comment, "read: ["+item+"]"+comment, "read: [ ]",
		"read:\n- "+item+comment, "read:"+comment+"\n    - z.md\n\n    # mine\n    - "+item)
	lines := rapid.Permutation([]string{read, pick(t, "", "# é"), pick(t, "", "model: ü"), pick(t, "", "lint-cmd:\n  - 'go: x && y'")}).Draw(t, "order")
	return saved(t, pick(t, "", "---\n")+strings.Join(lines, "\n")+pick(t, "", "\n"))
}

func TestRoundTrips(t *testing.T) {
	tests := []struct {
		hosts, file string
		generate    func(*rapid.T) string
	}{
		{"claude-code", claudeSettings, jsonFile},
		{"cursor", "home/.cursor/hooks.json", jsonFile},
		{"zed agents-md", "p/AGENTS.md", markdownFile},
		{"aider", "p/.aider.conf.yml", yamlFile},
	}
	for _, tt := range tests {
		t.Run(tt.hosts, func(t *testing.T) {
			s, hosts := newSandbox(t, nil), strings.Fields(tt.hosts)
			s.opts.Allow = tt.file == claudeSettings
			rapid.Check(t, func(t *rapid.T) {
				s.failer = t
				s.must(os.RemoveAll(s.path("p/.aider.cymbal.md"))) // of a failed run
				s.loseReceipt()
				original := tt.generate(t)
				s.write(tree{tt.file: original})
				before := s.snapshot()

				s.install(hosts...)
				once := s.snapshot()
				checkOnlyAdded(s, original, once[tt.file])
				s.install(hosts...)
				s.is(once)
				s.uninstall(rapid.Permutation(hosts).Draw(t, "hosts")...)
				s.is(before)
			})
		})
	}
}

// checkOnlyAdded checks that the installed text has every visible byte of the
// original in order, the same line ends, and is as valid as it was.
func checkOnlyAdded(s *sandbox, original, installed string) {
	rest := installed
	for _, b := range []byte(strings.Join(strings.Fields(original), "")) {
		i := strings.IndexByte(rest, b)
		if i < 0 {
			s.Fatalf("%q is no longer in %q", original, installed)
		}
		rest = rest[i+1:]
	}
	isCRLF := func(text string) bool { return strings.Count(text, "\n") == strings.Count(text, "\r\n") }
	if installed == original || strings.Contains(original, "\n") && strings.Contains(installed, "\n") && isCRLF(original) != isCRLF(installed) {
		s.Fatalf("%q became %q", original, installed)
	}
	before, after := []byte(strings.TrimPrefix(original, disk.BOM)), []byte(strings.TrimPrefix(installed, disk.BOM))
	if _, err := hujson.Parse(before); err == nil {
		if _, err := hujson.Parse(after); err != nil || json.Valid(before) != json.Valid(after) {
			s.Fatalf("%q became %q: %v", original, installed, err)
		}
	}
}
