package allowguard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

const files = `
-- p/.git/HEAD --
-- p/.env --
-- p/notes.md --
-- p/store/user.go --
-- p/store/Keys.go --
-- p/config/prod.yaml --
-- p/config/prod.json --
-- p/secrets/token --
-- p/bin/deploy --
#!/bin/sh
-- p/vendor/lib/a.go --
-- p/.hidden/a.go --
-- p/work/.jj/x --
-- home/.claude/settings.json --
`

// project makes a repository whose user has run --allow, and returns its root. The project's
// settings have the given permissions.
func project(t testing.TB, permissions string) string {
	dir := t.TempDir()
	grant, _ := json.Marshal(map[string]any{"permissions": map[string]any{"allow": hostconfig.AllowRules(), "ask": hostconfig.AskRules()}})
	permissions = strings.ReplaceAll(permissions, "$DIR", forMatching(dir))
	archive := files + string(grant) + "\n-- p/.claude/settings.json --\n{\"permissions\": {" + permissions + "}}\n"
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{"HOME": dir + "/home", "USERPROFILE": dir + "/home", "XDG_STATE_HOME": dir + "/state", "CLAUDE_CONFIG_DIR": "", "CLAUDE_PROJECT_DIR": ""} {
		t.Setenv(name, filepath.FromSlash(value))
	}
	hostconfig.SystemRoot = dir
	return filepath.Join(dir, "p")
}

func expect(t *testing.T, tool, dir string, asks bool, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if reason := Check(tool, line, dir); (reason != "") != asks {
			t.Errorf("%s: got %q, want asks = %v", line, reason, asks)
		}
	}
}

func TestLines(t *testing.T) {
	root := project(t, `"deny": ["Read(./.env)"]`)
	expect(t, "Bash", root, false,
		"cymbal show FindUser Store.open store/user.go:10-40 store/user.go:Load", "cymbal outline -s store/user.go store/typo.go",
		"cymbal search -ie -k func FindUser --path 'store/**' store", "cymbal impls --of Store -n5 | head", "cd store && cymbal show user.go -C 3",
		"cymbal search -- -t", "cymbal search -kt X", "cymbal search X notes.md", "echo cymbal show ./.env", "cat cymbal.md $X",
		// Claude Code asks about these by itself.
		"cymbal refs X --db a", "./cymbal show ./.env", "'cymbal show X'", "echo 'cymbal-hook",
	)
	expect(t, "Bash", root, true,
		"cymbal show ./.env", "cymbal show X ./.env:1-5", "cymbal show notes.md", "cymbal outline config/prod.yaml", "cymbal show -- ./.env",
		"cymbal show ./prod.tfvars", "cymbal show ./not-yet.txt", "cymbal show store/user.go:L/../../.env", "cymbal show ./.env:1-/../store/user.go", "cd config; cymbal show prod.json",
		"cd nowhere; cymbal show notes.md",
		"cymbal show X --db a", "cymbal show X --db=a", "cymbal show -d/a X", "cymbal search -it X", "cymbal search '--te'xt X", "cymbal show --stdin",
		"cymbal show X --later", "cymbal show $F", "cymbal show ./.e*", "cymbal show X --path *", "cd $D && cymbal show a.go", "ls | xargs cymbal show",
		`c"ymba"l show ./.env`, "true && timeout 5 cymbal show ./.env", "echo $(cymbal show ./.env)", "CYMBAL_DB=a cymbal show X", "cymbal show ./.env; (",
	)
	expect(t, "PowerShell", root, false, "cymbal show FindUser | Select-Object -First 5")
	expect(t, "PowerShell", root, true, `Cymbal show .\.env`, "cymbal show $f")
}

func TestLinks(t *testing.T) {
	root := project(t, `"deny": ["Read(store/keys.go)", "Read(alias.go)"]`)
	for name, target := range map[string]string{"env.go": ".env", "keys.go": "store/Keys.go", "alias.go": "store/user.go", "user.go": "store/user.go"} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	expect(t, "Bash", root, true, "cymbal show env.go", "cymbal show keys.go:1", "cymbal show alias.go")
	expect(t, "Bash", root, false, "cymbal show user.go")
}

func TestReadRules(t *testing.T) {
	for rule, coversSource := range map[string]bool{
		"Read(./.env)": false, "Read(.env.*)": false, "Read(./secrets/**)": false, "Read(**/*.json)": false, "Read(~/.ssh/**)": false,
		"Read(vendor/**)": false, "Read(.hidden)": false, "Edit(store/**)": false, "Read(//store/**)": false,
		"Read": true, "Read(./config/**)": true, "Read(/config)": true, "Read(*.yaml)": true, "Read(keys.go)": true, "Read(bin/)": true,
		"Read(/$DIR/p/config/*)": true, "Read(../p/config/*)": true, "Read(**/*.{pem,yaml})": true, "Read([!u]*.go)": true, "Read(*.{pem,key})": false,
	} {
		for _, list := range []string{"deny", "ask"} {
			t.Run(rule, func(t *testing.T) {
				root := project(t, `"`+list+`": ["`+rule+`"]`)
				expect(t, "Bash", root, coversSource, "cymbal show X", "cymbal search X", "cymbal impls --of X", "cymbal show store/user.go:X", "cd work && cymbal show X")
				expect(t, "Bash", root, rule == "Read", "cymbal show store/user.go:L1-9", "cymbal outline store/user.go")
			})
		}
	}
}

func TestSettingsWhereClaudeCodeStarted(t *testing.T) {
	root := project(t, "")
	started := filepath.Join(root, "store")
	if err := txtar.Write(txtar.Parse([]byte("-- .claude/settings.local.json --\n"+`{"permissions": {"deny": ["Read(user.go)"]}}`)), started); err != nil {
		t.Fatal(err)
	}
	expect(t, "Bash", root, false, "cymbal show store/user.go")
	t.Setenv("CLAUDE_PROJECT_DIR", started)
	expect(t, "Bash", root, true, "cymbal show store/user.go")
}

func TestAProjectBehindALink(t *testing.T) {
	root := project(t, `"deny": ["Read(store/**)"]`)
	if err := os.Symlink(root, root+"-link"); err != nil {
		t.Skip(err)
	}
	t.Setenv("CLAUDE_PROJECT_DIR", root+"-link")
	expect(t, "Bash", root, true, "cymbal show store/user.go", "cymbal show X")
}

func TestAWorktreeHasTheMainCheckoutsRules(t *testing.T) {
	dir := filepath.Dir(project(t, `"deny": ["Read(a.go)"]`))
	const worktree = "-- w/.git --\ngitdir: ../p/.git/worktrees/w\n-- p/.git/worktrees/w/commondir --\n../..\n-- w/a.go --\n"
	if err := txtar.Write(txtar.Parse([]byte(worktree)), dir); err != nil {
		t.Fatal(err)
	}
	expect(t, "Bash", filepath.Join(dir, "w"), true, "cymbal show a.go")
}

func TestAWalkThatRunsOutOfTimeAsks(t *testing.T) {
	defer func(usual time.Duration) { walkTime = usual }(walkTime)
	walkTime = -time.Second
	expect(t, "Bash", project(t, `"deny": ["Read(secrets/**)"]`), true, "cymbal show X")
	expect(t, "Bash", project(t, ""), false, "cymbal show X")
}

func TestOnlyOurOwnRulesAreTakenBack(t *testing.T) {
	const line = "cymbal show ./.env"
	expect(t, "Bash", project(t, `"allow": ["Bash(cymbal:*)"]`), false, line)
	expect(t, "Bash", project(t, `"allow": ["Bash(git *)", "PowerShell"]`), true, line)

	root := project(t, `"allow": ["Bash(cymbal show *)"]`)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(root, "none"))
	expect(t, "Bash", root, false, line)
	// An earlier release's grant, of which the user has kept one rule.
	settings := disk.Resolve(filepath.Join(root, ".claude", "settings.json"))
	if err := state.ReceiptFile.Write(state.Receipt{Files: map[string]map[string]string{settings: {"rule Bash(cymbal show *)": ""}}}, false); err != nil {
		t.Fatal(err)
	}
	expect(t, "Bash", root, true, line)
}

func BenchmarkCheck(b *testing.B) {
	root := project(b, `"deny": ["Read(./.env)"]`)
	for name, line := range map[string]string{"other": `cd store && go test ./... 2>&1 | grep -v "no test files" | tail -20`, "query": "cymbal show FindUser"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Check("Bash", line, root)
			}
		})
	}
}
