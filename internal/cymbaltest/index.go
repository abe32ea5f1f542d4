package cymbaltest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ncruces/go-sqlite3"
)

// Schema has only the columns of cymbal's tables that we read.
const Schema = `PRAGMA journal_mode = WAL;
	CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, mtime_ns INTEGER, size INTEGER);
	CREATE TABLE symbols (file_id INTEGER, name TEXT, kind TEXT, start_line INTEGER, end_line INTEGER);
	CREATE TABLE refs (file_id INTEGER, name TEXT, kind TEXT, line INTEGER);`

// rows are what cymbal finds in the sample project. A test compares them with a real cymbal's.
const rows = `
	INSERT INTO symbols VALUES
		(0, 'MAX_SIZE', 'constant', 3, 3), (0, 'FindUser', 'function', 5, 5), (0, 'FindUserByName', 'function', 7, 7),
		(0, 'SaveUser', 'function', 9, 9), (0, 'API_KEY_NAME', 'constant', 11, 11),
		(1, 'Reader', 'interface', 1, 1), (1, 'FileReader', 'class', 2, 2),
		(2, 'Store', 'struct', 3, 3), (2, 'Rewind', 'method', 5, 7), (3, 'fake', 'struct', 3, 3), (3, 'Rewind', 'method', 5, 5);
	INSERT INTO refs VALUES (1, 'Reader', 'implements', 2), (0, 'FindUser', 'call', 7);`

// WriteIndex makes an index at path of the sample project in dir, as that is now.
func WriteIndex(path, dir string) error {
	dir, err := filepath.EvalSymlinks(dir)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	sql := Schema + "BEGIN;" + rows
	for id, name := range []string{"store/user.go", "web/reader.ts", "store/rewind.go", "store/fake_test.go", "long.go"} {
		file := filepath.Join(dir, name)
		info, err := os.Stat(file)
		if err != nil {
			return err
		}
		sql += fmt.Sprintf("INSERT INTO files VALUES (%d, %s, %d, %d);", id, sqlite3.Quote(file), info.ModTime().UnixNano(), info.Size())
	}
	for i := range steps {
		sql += fmt.Sprintf("INSERT INTO symbols VALUES (4, 'Step%d', 'function', %d, %d);", i, 4*i+1, 4*i+4)
	}
	return Exec(path, sql+"COMMIT;")
}

// Exec runs SQL on an index.
func Exec(path, sql string) error {
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	if err != nil {
		return err
	}
	return errors.Join(conn.Exec(sql), conn.Close())
}
