package integrations

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tailscale/hujson"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A release is a sandbox with what a released binary installed for one host and scope.
type release struct {
	*sandbox
	host     string
	files    []string // that it wrote
	original tree     // before it did
	allowed  bool     // it was given --allow
}

// loadRelease unpacks an archive that testdata/releases/record made.
func loadRelease(t *testing.T, path string) release {
	needsUnix(t) // The archives have its paths.
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	args := strings.Fields(string(archive.Comment))
	r := release{sandbox: newSandbox(t, nil).at(Scope(strings.TrimPrefix(args[1], "--scope="))), host: args[0]}
	r.opts.Rules, r.allowed = args[len(args)-1] == "--rules", args[len(args)-1] == "--allow"
	r.provide("my bin/cymbal-hook", "bin/cymbal-hook")
	for _, file := range archive.Files {
		stage, name, _ := strings.Cut(file.Name, "/")
		if stage == "after" && r.original == nil {
			r.original = r.snapshot()
		}
		name, executable := strings.CutSuffix(name, "*")
		r.write(tree{name: strings.ReplaceAll(string(file.Data), "$DIR", r.dir)})
		if executable {
			r.must(os.Chmod(r.path(name), 0o755))
		}
		if stage == "after" && r.read(name) != r.original[name] && filepath.Base(name) != "receipt.json" {
			r.files = append(r.files, name)
		}
	}
	return r
}

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	paths, _ := filepath.Glob("testdata/releases/*/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no archives")
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, "testdata/releases/"), func(t *testing.T) { test(t, loadRelease(t, path)) })
	}
}

func TestReleasesUninstallToTheOriginalBytes(t *testing.T) {
	eachRelease(t, func(_ *testing.T, r release) {
		r.uninstall(r.host)
		r.is(r.original)
	})
}

func TestReleasesUpgradeInPlace(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		r.has(said(r.install(r.host)), "!edited", "!edits", "!stays", "!earlier release")
		r.has(r.doctor(), "ok "+r.host, "!failure", "!earlier", "!missing", "!edited", "!edits", "!stays")
		upgraded := r.snapshot()
		r.uninstall(r.host)
		r.is(r.original)

		// The upgrade has to leave what a fresh install would, but for the order of keys.
		r.opts.Allow = r.allowed
		r.install(r.host)
		for name, fresh := range r.snapshot() {
			if got, want := normalised(upgraded[name]), normalised(fresh); got != want && filepath.Base(name) != "receipt.json" {
				t.Errorf("%s was upgraded to\n%s\nwant\n%s", name, got, want)
			}
		}
	})
}

func TestInstallRenewsTheRulesOfHostsThatItDoesNotDetect(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		isStale := strings.Contains(r.doctor(), "the rules text is stale")
		opts := r.opts
		opts.Scope, opts.Rules = "", false
		if _, err := Install(opts); isStale && err != nil {
			t.Error(err)
		}
		r.has(r.doctor(), "!the rules text is stale")
	})
}

// normalised returns JSON with sorted keys and without a grant, and other text as it is.
func normalised(text string) string {
	doc, ok := parseObject(text)
	if !ok {
		return text
	}
	delete(doc, "permissions")
	delete(doc, "sandbox")
	sorted, _ := json.Marshal(doc)
	return string(sorted)
}

func parseObject(text string) (doc map[string]any, ok bool) {
	standard, err := hujson.Standardize([]byte(text))
	return doc, err == nil && json.Unmarshal(standard, &doc) == nil
}

func TestReleasesAreRecognised(t *testing.T) {
	eachRelease(t, func(_ *testing.T, r release) {
		r.has(r.doctor(), r.host, "!edited", "!edits", "!stays")
		r.loseReceipt() // as in a teammate's clone
		r.has(r.doctor(), r.host, "!edited", "!edits", "!stays")
	})
}

// The lines come from the archives as they are, and not from today's code.
func TestReleasedLinesStillAnswer(t *testing.T) {
	ran := 0
	eachRelease(t, func(t *testing.T, r release) {
		for _, name := range r.files {
			for event, line := range linesIn(r.read(name)) {
				if event == "preCompact" { // It takes no text.
					continue
				}
				host, want := protocol.Named(r.host), "cymbal search FindUser"
				e, _ := host.Event(protocol.ToolUse)
				if strings.Contains(line, " remind ") {
					e, want = protocol.Event{Name: event, When: protocol.SessionStart}, strings.Split(remind.Primer(), "\n")[0]
				}
				cmd := exec.Command("/bin/sh", "-c", line)
				cmd.Stdin, cmd.Env = strings.NewReader(host.Sample(e)), append(os.Environ(), state.ProbeVariable+"=1")
				reply, err := cmd.CombinedOutput()
				if ran++; err != nil || !json.Valid(reply) || !strings.Contains(string(reply), want) {
					t.Errorf("%s: got %q, %v", line, reply, err)
				}
			}
		}
	})
	if ran == 0 && runtime.GOOS != "windows" {
		t.Error("no line was found")
	}
}

// linesIn returns our sh lines in a settings file or a script, by event.
func linesIn(text string) map[string]string {
	if strings.HasPrefix(text, "#!") {
		return map[string]string{"": text}
	}
	lines := map[string]string{}
	var walk func(event string, value any)
	walk = func(event string, value any) {
		switch value := value.(type) {
		case []any:
			for _, element := range value {
				walk(event, element)
			}
		case map[string]any:
			for _, key := range []string{"hooks", "command", "bash"} {
				walk(event, value[key])
			}
		case string:
			if strings.Contains(value, hookline.Name) {
				lines[event] = value
			}
		}
	}
	doc, _ := parseObject(text)
	events, _ := doc["hooks"].(map[string]any)
	for event, entries := range events {
		walk(event, entries)
	}
	return lines
}

func TestDoctorOnAnEarlierRelease(t *testing.T) {
	r := loadRelease(t, "testdata/releases/e9b9a93/codex-user.txtar")
	r.has(r.doctor(), "ok codex (user): the hooks answer", "warning codex (user): an earlier release wrote it", "SubagentStart hook is missing", "!failure")
	// That release's line hands Cursor's here-document to true.
	r = loadRelease(t, "testdata/releases/e9b9a93/cursor-user.txtar")
	r.has(r.doctor(), "failure cursor (user): the postToolUse hook gave no answer; run `cymbal-hook install cursor")
}

func TestInstallRemovesTheCopiesOfIndexes(t *testing.T) {
	r := loadRelease(t, "testdata/releases/e99d040/qwen-user.txtar")
	const copied = "home/.local/state/cymbal-hook/indexes/a.db"
	r.write(tree{copied: ""})
	for _, dryRun := range []bool{true, false} {
		r.opts.DryRun = dryRun
		r.install(r.host)
		if disk.Exists(r.path(copied)) != dryRun {
			t.Errorf("dry run %v: the copy is there, or gone, wrongly", dryRun)
		}
	}
}
