package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/ncruces/go-sqlite3"

	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
)

// The sizes of the indexes, in files.
const smallIndex, largeIndex = 700, 50_000

func indexPath(dir string, files int) string { return filepath.Join(dir, fmt.Sprint(files, ".db")) }

// indexSQL fills an index with 20 symbols for each of %[1]d made-up files, and with those of
// long.go, whose path, time and size are %[2]s, %[3]d and %[4]d. It has the SQL indexes that cymbal's has.
const indexSQL = `
	CREATE TEMP VIEW n AS WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r LIMIT %[1]d * 20) SELECT i FROM r;
	INSERT INTO files SELECT i, %[2]s || i, 0, 0 FROM n LIMIT %[1]d;
	INSERT INTO symbols SELECT i / 20 + 1, 'Name' || i, 'function', 1, 9 FROM n;
	INSERT INTO files VALUES (0, %[2]s, %[3]d, %[4]d);
	INSERT INTO symbols SELECT 0, iif(i = 1, 'FindUser', 'Step' || i), 'function', 20 * i - 19, 20 * i FROM n LIMIT 50;
	CREATE INDEX by_name ON symbols (name);
	CREATE INDEX by_file ON symbols (file_id);`

func writeIndex(dir string, files int) error {
	source, err := filepath.EvalSymlinks(filepath.Join(dir, "long.go"))
	if err != nil {
		return err
	}
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	rows := fmt.Sprintf(indexSQL, files, sqlite3.Quote(source), info.ModTime().UnixNano(), info.Size())
	return cymbaltest.Exec(indexPath(dir, files), cymbaltest.Schema+rows)
}
