//go:build unix

package cymbal

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

var patient = Client{Timeout: time.Minute} // the machine may be busy

// A sample is the sample project, in a folder whose name needs care in a URL.
type sample struct {
	*testing.T
	root, db string
}

func newSample(t *testing.T) sample {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	s := sample{T: t, root: home + "/é p"}
	t.Setenv("HOME", home)
	t.Setenv("CYMBAL_DB", "")
	t.Setenv("CYMBAL_CACHE_DIR", home+"/a%20b #c")
	t.Setenv("CYMBAL_NO_UPDATE_NOTIFIER", "1")
	s.db = indexOf(s.root)
	s.must(errors.Join(cymbaltest.WriteProject(s.root), cymbaltest.WriteIndex(s.db, s.root)))
	return s
}

func indexOf(root string) string {
	sum := sha256.Sum256([]byte(root))
	return fmt.Sprintf("%s/cymbal/repos/%x/index.db", os.Getenv("CYMBAL_CACHE_DIR"), sum[:8])
}

func (s sample) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s sample) write(name, text string) {
	s.must(os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o644))
}

// answer describes the places for a question such as "show FindUser", or the error.
func (s sample) answer(dir, question string) string {
	words := strings.Fields(question)
	places, err := patient.Lookup(s.Context(), dir, nudge.Verb(words[0]), words[1:])
	if obstacle, ok := errors.AsType[nudge.Obstacle](err); ok {
		return string(obstacle.Reason)
	} else if errors.Is(err, ErrNoIndex) {
		return "no index"
	}
	s.must(err)
	var all []string
	for _, p := range places {
		all = append(all, fmt.Sprintf("%s %s:%d-%d", p.Name, p.File, p.Line, p.EndLine)+
			map[bool]string{true: " stale"}[p.Stale]+map[bool]string{true: " ignored"}[p.Ignored])
	}
	return strings.Join(all, ", ")
}

func (s sample) expect(dir, question, want string) {
	s.Helper()
	if got := s.answer(dir, question); got != want {
		s.Errorf("%s: got %q, want %q", question, got, want)
	}
}

var answers = map[string]string{
	"show":                    "",
	"show FindUser Nope":      "FindUser store/user.go:5-5",
	"show finduser Find":      "",
	"show MAX_SIZE Step1":     "MAX_SIZE store/user.go:3-3, Step1 long.go:5-8",
	"show Rewind":             "Rewind store/fake_test.go:5-5, Rewind store/rewind.go:5-7",
	"impls Reader FindUser":   "Reader web/reader.ts:2-0",
	"outline store/rewind.go": "Store store/rewind.go:3-3, Rewind store/rewind.go:5-7",
	"outline rewind.go":       "",
}

func TestLookup(t *testing.T) {
	s := newSample(t)
	link := os.Getenv("HOME") + "/link"
	s.must(os.Symlink(s.root, link))
	for question, want := range answers {
		s.expect(link+"/store", question, want)
	}
}

// The tables are no public interface, so this is the test that notices a new cymbal.
func TestLookupAgreesWithTheRealCymbal(t *testing.T) {
	if _, err := exec.LookPath("cymbal"); err != nil {
		t.Skip("cymbal is not on PATH")
	}
	s := newSample(t)
	t.Setenv("CYMBAL_CACHE_DIR", t.TempDir())
	for _, name := range []string{"FindUser", "Rewind", "Reader", "Step74"} {
		cmd := exec.Command("cymbal", "search", "--json", "--exact", name)
		cmd.Dir = s.root
		out, err := cmd.Output()
		var reply struct {
			Results []struct {
				File  string `json:"rel_path"`
				First int    `json:"start_line"`
				Last  int    `json:"end_line"`
			}
		}
		s.must(errors.Join(err, json.Unmarshal(out, &reply)))
		var want []string
		for _, r := range reply.Results {
			want = append(want, fmt.Sprintf("%s %s:%d-%d", name, r.File, r.First, r.Last))
		}
		slices.Sort(want)
		s.expect(s.root, "show "+name, strings.Join(want, ", "))
	}
	for question, want := range answers {
		s.expect(s.root, question, want)
	}
	_, err := patient.Check(t.Context(), s.root)
	s.must(err)
}

func TestNothingIsWrittenOrLocked(t *testing.T) {
	s := newSample(t)
	listing := func() (files []string) {
		s.must(filepath.Walk(os.Getenv("HOME"), func(path string, info fs.FileInfo, err error) error {
			files = append(files, fmt.Sprint(path, info.Size(), info.ModTime()))
			return err
		}))
		return files
	}
	before := listing()
	s.expect(s.root, "show FindUser", "FindUser store/user.go:5-5")
	if diff := cmp.Diff(before, listing()); diff != "" {
		t.Errorf("(-before +after):\n%s", diff)
	}
}

func TestWhatMayBeStaleIsDistrusted(t *testing.T) {
	const fresh, stale = "FindUser store/user.go:5-5", "FindUser store/user.go:5-5 stale"
	// rewrite changes the file, and keeps its time.
	rewrite := func(s sample, old, text string) {
		path := s.root + "/store/user.go"
		info, _ := os.Stat(path)
		before, _ := os.ReadFile(path)
		s.write("store/user.go", strings.Replace(string(before), old, text, 1))
		s.must(os.Chtimes(path, time.Time{}, info.ModTime()))
	}
	for name, tt := range map[string]struct {
		change func(sample)
		want   string
	}{
		"another time":    {func(s sample) { s.must(os.Chtimes(s.root+"/store/user.go", time.Time{}, time.Unix(1e9, 0))) }, stale},
		"another size":    {func(s sample) { rewrite(s, "= 3", "= 33") }, stale},
		"only the lines":  {func(s sample) { rewrite(s, "package store", "package\nstore") }, stale},
		"a deleted file":  {func(s sample) { s.must(os.Remove(s.root + "/store/user.go")) }, ""},
		"an ignored file": {func(s sample) { s.write(".gitignore", "/store/\n") }, fresh + " ignored"},
		"an empty log":    {func(s sample) { s.must(os.WriteFile(s.db+"-wal", nil, 0o600)) }, fresh},
		"a log":           {func(s sample) { s.must(os.WriteFile(s.db+"-wal", []byte("x"), 0o600)) }, "no index"},
		"more columns":    {func(s sample) { s.must(cymbaltest.Exec(s.db, "ALTER TABLE symbols ADD COLUMN more")) }, fresh},
		"other columns":   {func(s sample) { s.must(cymbaltest.Exec(s.db, "ALTER TABLE symbols RENAME name TO word")) }, "no index"},
		"no file":         {func(s sample) { s.must(os.Remove(s.db)) }, "no index"},
		"an empty file":   {func(s sample) { s.must(os.Truncate(s.db, 0)) }, "no index"},
		"half a file":     {func(s sample) { s.must(os.Truncate(s.db, 6000)) }, "corrupt-index"},
		"no database":     {func(s sample) { s.must(os.WriteFile(s.db, make([]byte, 9000), 0o600)) }, "corrupt-index"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample(t)
			tt.change(s)
			s.expect(s.root, "show FindUser", tt.want)
		})
	}
}

func TestAWriteDuringALookupVoidsIt(t *testing.T) {
	s := newSample(t)
	ix, err := findIndex(s.root)
	s.must(errors.Join(err, os.Chtimes(s.db, time.Time{}, time.Unix(1e9, 0))))
	err = ix.read(t.Context(), func(database) error { return cymbaltest.Exec(s.db, "UPDATE symbols SET end_line = 9") })
	if !errors.Is(err, errBusy) {
		t.Errorf("got %v", err)
	}

	// A coarse clock may not tick during the write.
	s.must(os.Chtimes(s.db, time.Time{}, time.Unix(1e9, 0)))
	err = ix.read(t.Context(), func(database) error {
		return errors.Join(cymbaltest.Exec(s.db, "CREATE TABLE more (x)"), os.Chtimes(s.db, time.Time{}, time.Unix(1e9, 0)))
	})
	if !errors.Is(err, errBusy) {
		t.Errorf("got %v", err)
	}
}

func TestASlowIndexIsNone(t *testing.T) {
	s := newSample(t)
	s.must(cymbaltest.Exec(s.db, `DROP TABLE symbols; CREATE VIEW symbols AS
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT 0 file_id, i name, '' kind, 1 start_line, 1 end_line FROM n`))
	if _, err := (Client{}).Lookup(t.Context(), s.root, nudge.VerbShow, []string{"FindUser"}); !errors.Is(err, ErrNoIndex) {
		t.Errorf("got %v", err)
	}
}

func TestCheckFindsDamageThatOpeningMisses(t *testing.T) {
	s := newSample(t)
	file, err := os.OpenFile(s.db, os.O_WRONLY, 0)
	s.must(err)
	_, err = file.WriteAt(make([]byte, 4096), 3*4096) // the page of symbols
	s.must(errors.Join(err, file.Close()))
	s.expect(s.root, "show", "")
	if path, err := patient.Check(t.Context(), s.root); path != s.db || !errors.Is(err, nudge.Obstacle{Reason: nudge.CorruptIndex}) {
		t.Errorf("got %s, %v", path, err)
	}
}

func TestANestedRepositoryIsAnsweredFromAbove(t *testing.T) {
	s := newSample(t)
	s.must(errors.Join(os.Mkdir(s.root+"/store/.git", 0o755), os.MkdirAll(s.root+"/sto/.git", 0o755)))
	s.expect(s.root+"/store", "show FindUser Reader", "FindUser user.go:5-5")
	s.expect(s.root+"/sto", "show FindUser", "no index")
}

func TestAnIndexThatTheEnvironmentNames(t *testing.T) {
	s := newSample(t)
	s.must(errors.Join(os.Rename(s.db, s.root+"/my.db"), os.Remove(s.root+"/.git")))
	s.expect(s.root, "show FindUser", "no index")
	t.Setenv("CYMBAL_DB", "my.db")
	s.expect(s.root, "show FindUser", "FindUser store/user.go:5-5")
	t.Setenv("CYMBAL_DB", s.root+"/my.db")
	s.expect(t.TempDir(), "show FindUser", "")
}

func TestUpdate(t *testing.T) {
	reply := func(update string) string { return `echo '{"results": {"update": {` + update + `}}}'; exit` }
	tests := []struct {
		fault string
		want  remind.Update
		fails bool
	}{
		{"", remind.Update{Version: "v0.14.0", Command: "brew upgrade 1broseidon/tap/cymbal"}, false},
		{reply(`"available": true, "latest_version": "v2", "release_url": "https://x"`), remind.Update{Version: "v2", Command: "https://x"}, false},
		{reply(`"source": "live"`), remind.Update{}, false},
		{reply(`"source": "none"`), remind.Update{}, true},
		{"echo garbage; exit", remind.Update{}, true},
		{"sleep 20; exit", remind.Update{}, true},
	}
	for _, tt := range tests {
		dir := t.TempDir()
		sample{T: t}.must(errors.Join(cymbaltest.Install(dir), os.WriteFile(dir+"/fault", []byte(tt.fault), 0o644)))
		if got, err := (Client{Path: dir + "/cymbal"}).CheckUpdate(t.Context()); got != tt.want || (err != nil) != tt.fails {
			t.Errorf("%s: got %+v, %v", tt.fault, got, err)
		}
	}
}
