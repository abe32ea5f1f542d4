package cymbal

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// This file has all that we know of cymbal's tables. They are no public interface, so a
// query that no longer fits them counts as having no index.

const separator = string(filepath.Separator)

// A database is an open index, as one project sees it.
type database struct {
	conn   *sqlite3.Conn
	prefix string // of the paths of the project's files
}

// A row is a place, and its file as cymbal last saw it.
type row struct {
	nudge.Place
	modified, size int64
}

// Each query takes an operand and the prefix. CROSS JOIN fixes the order of the tables, and
// a plus keeps SQLite from using a column's index, so that a query starts from its operand.
const (
	symbolColumns = `SELECT x.name, x.kind, x.start_line, x.end_line, f.path, f.mtime_ns, f.size `
	inProject     = ` AND substr(f.path, 1, length(?2)) = ?2`

	definitionsQuery = symbolColumns + `FROM symbols x CROSS JOIN files f ON f.id = x.file_id WHERE x.name = ?1` + inProject
	outlineQuery     = symbolColumns + `FROM files f CROSS JOIN symbols x ON f.id = x.file_id WHERE f.path = ?2 || ?1`
	implsQuery       = `SELECT x.name, 'implementer', x.line, 0, f.path, f.mtime_ns, f.size
		FROM refs x CROSS JOIN files f ON f.id = x.file_id WHERE x.name = ?1 AND +x.kind = 'implements'` + inProject
)

func (db database) lookUp(verb nudge.Verb, operands []string) (rows []row, err error) {
	query, ok := map[nudge.Verb]string{nudge.VerbShow: definitionsQuery, nudge.VerbOutline: outlineQuery, nudge.VerbImpls: implsQuery}[verb]
	if !ok {
		return nil, fmt.Errorf("it isn't asked what %s would print", verb)
	}
	for _, operand := range operands {
		err = errors.Join(err, db.each(fmt.Sprint(query, " ORDER BY 5, 3 LIMIT ", nudge.MaxPlaces), func(s *sqlite3.Stmt) {
			file := filepath.ToSlash(strings.TrimPrefix(s.ColumnText(4), db.prefix))
			place := nudge.Place{Name: s.ColumnText(0), Kind: s.ColumnText(1), Line: s.ColumnInt(2), EndLine: s.ColumnInt(3), File: file}
			rows = append(rows, row{place, s.ColumnInt64(5), s.ColumnInt64(6)})
		}, filepath.FromSlash(operand), db.prefix))
	}
	return rows, err
}

// coversProject reports whether the index has any of the project's files.
func (db database) coversProject() (covers bool, err error) {
	err = db.each(`SELECT path FROM files WHERE path > ?1 ORDER BY path LIMIT 1`, func(s *sqlite3.Stmt) {
		covers = strings.HasPrefix(s.ColumnText(0), db.prefix)
	}, db.prefix)
	return covers, err
}

// check tries each query, and has SQLite go through the tables that they read.
func (db database) check() (err error) {
	for _, query := range []string{definitionsQuery, outlineQuery, implsQuery} {
		err = errors.Join(err, db.each(query, func(*sqlite3.Stmt) {}, "", db.prefix))
	}
	for _, table := range []string{"files", "symbols", "refs"} {
		isSound := true
		err = errors.Join(err, db.each("PRAGMA quick_check("+table+")", func(s *sqlite3.Stmt) { isSound = s.ColumnText(0) == "ok" }))
		if !isSound {
			return sqlite3.CORRUPT
		}
	}
	return err
}

// each runs a query, and calls scan at each row.
func (db database) each(query string, scan func(*sqlite3.Stmt), args ...string) error {
	stmt, _, err := db.conn.Prepare(query)
	if err != nil {
		return err
	}
	defer stmt.Close()
	for i, arg := range args {
		if err := stmt.BindText(i+1, arg); err != nil {
			return err
		}
	}
	for stmt.Step() {
		scan(stmt)
	}
	return stmt.Err()
}
