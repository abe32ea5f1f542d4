package transcripts

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/ncruces/go-sqlite3"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const version1 = `
	CREATE TABLE session (id, parent_id, directory, time_created, time_updated);
	CREATE TABLE message (id, session_id, time_created, data);
	CREATE TABLE part (id, message_id, data);
	INSERT INTO session VALUES ('s', NULL, '/p', 1, 9), ('sub', 's', '/p', 2, 9), ('subsub', 'sub', '/p', 3, 9);
	INSERT INTO message VALUES ('m', 'subsub', 5, '{}'),
		('n', 'subsub', 6, '{"tokens":{"input":100,"output":30,"reasoning":20,"cache":{"read":600,"write":300}}}');
	INSERT INTO part VALUES
		('1', 'm', '{"type":"tool","tool":"bash","callID":"a","state":{"status":"completed","input":{},"output":"ok\n\nNOTE","metadata":{"exit":127}}}'),
		('2', 'm', '{"type":"tool","tool":"bash","callID":"b","state":{"status":"error","input":{},"error":"The user rejected permission"}}'),
		('3', 'm', '{"type":"tool","tool":"bash","callID":"c","state":{"status":"running"}}'),
		('4', 'm', '{"type":');`

const version2 = `
	CREATE TABLE session_v2 (id, parent_id, directory, time_created, time_updated);
	CREATE TABLE session_message (session_id, type, seq, time_created, data);
	INSERT INTO session_v2 VALUES ('t', NULL, '/q', 1, 20);
	INSERT INTO session_message VALUES ('t', 'assistant', 1, 7, '{"content":[
		{"type":"tool","id":"d","name":"shell","state":{"status":"completed","input":{},"content":[{"text":"ok"},{"text":"NOTE"}]}},
		{"type":"tool","id":"e","name":"read","state":{"status":"error","input":{},"error":{"message":"gone"}}}]}');`

// client opens a database as OpenCode does, and leaves it open with its rows in the log.
func client(t *testing.T, path, statements string) *sqlite3.Conn {
	conn, err := sqlite3.Open(path)
	if err == nil {
		err = conn.Exec("PRAGMA journal_mode = WAL;" + statements)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// contents returns the names and the bytes of a folder's files.
func contents(dir string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(text)
	}
	return files
}

func TestOpenCode(t *testing.T) {
	s, _ := nudge.Command("rg FindUser")
	note := s.Message()
	want := strings.Split(strings.NewReplacer("\t", "", "NOTE", note).Replace(`opencode s/subsub in /p
		call a bash {}
		result a 2 not found
		context NOTE
		call b bash {}
		result b 28 denied
		usage {400 600 50} of 1000
		opencode t/t in /q
		call d shell {}
		result d 2 ok
		context NOTE
		call e read {}
		result e 4 failed
		1 broken, 0 unknown`), "\n")
	check := func(state, dir string) {
		t.Helper()
		before := contents(dir)
		got, err := describe(filepath.Join(dir, "opencode.db"))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", state, err, diff)
		}
		if !cmp.Equal(before, contents(dir)) {
			t.Errorf("%s: the folder changed", state)
		}
	}
	dir, killed := t.TempDir(), filepath.Join(t.TempDir(), "a b%41#")
	conn := client(t, filepath.Join(dir, "opencode.db"), strings.ReplaceAll(version1+version2, "NOTE", strings.ReplaceAll(note, "'", "''")))
	check("running", dir)
	for _, name := range []string{"opencode.db", "opencode.db-wal"} {
		write(t, filepath.Join(killed, name), contents(dir)[name])
	}
	check("killed", killed)
	conn.Close()
	check("closed", dir)
}

func TestADatabaseIsAsNewAsItsLog(t *testing.T) {
	path, old := filepath.Join(t.TempDir(), "opencode.db"), time.Unix(1000, 0)
	client(t, path, version2)
	var l Listing
	if err := errors.Join(os.Chtimes(path, old, old), l.AddPath(path)); err != nil || !l.Files[0].Modified.After(old) {
		t.Errorf("got %+v, %v", l.Files, err)
	}
}

func TestAWriterDoesNotGarbleRows(t *testing.T) {
	const update, checkpoint = "BEGIN; UPDATE a SET x = 2; UPDATE b SET x = 2; COMMIT;", "PRAGMA wal_checkpoint;"
	for name, tt := range map[string]struct{ before, during string }{
		"the log starts afresh":         {checkpoint, update},
		"the log is copied to the file": {checkpoint + "UPDATE a SET x = 0;", update + checkpoint},
	} {
		path := filepath.Join(t.TempDir(), "opencode.db")
		conn := client(t, path, "CREATE TABLE a (x); CREATE TABLE b (x); INSERT INTO a VALUES (1); INSERT INTO b VALUES (1);"+tt.before)
		err := os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)) // the clock may not tick during the test
		db := database{path: path}
		db.rows("SELECT x FROM a", "")
		err = errors.Join(err, conn.Exec(tt.during))
		if got := fmt.Sprint(db.rows("SELECT a.x, b.x FROM a, b", "")); got != "[[2 2]]" || errors.Join(err, db.err) != nil {
			t.Errorf("%s: got %s, %v, %v", name, got, err, db.err)
		}
		db.close()
	}
}

func TestOpenCodeSkipsOnlyOldSessions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "opencode.db")
	client(t, path, version1+version2)
	var got []string
	_, err := Read(File{Path: path}, time.UnixMilli(10), func(e Event) {
		if e.Result != nil {
			got = append(got, e.Session+" "+e.Record) // the notes on two calls of a message are no copies
		}
	})
	if diff := cmp.Diff([]string{"t 7d", "t 7e"}, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestANoteThatAToolPrintsIsOutput(t *testing.T) {
	s, _ := nudge.Command("rg FindUser")
	text := "log: " + s.Message() + "\n"
	if rest, note := cutNote(text); rest != text || note != "" {
		t.Errorf("got %q and %q", rest, note)
	}
}

func TestAnotherDatabaseIsNoTranscript(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index.db")
	client(t, path, "CREATE TABLE a (x)")
	if _, err := describe(path); !errors.Is(err, ErrNotTranscript) {
		t.Errorf("got %v", err)
	}
}
