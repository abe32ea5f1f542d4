package transcripts

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// A database is one that another program may be writing. SQLite's own readers create and
// change files beside it, even when they are read-only, to tell writers of themselves. This
// one tells nobody, so it asks again if a writer moved pages while it was reading.
type database struct {
	path   string
	conn   *sqlite3.Conn
	opened string // the layout when conn was opened
	err    error  // the first, after which there are no more rows
}

// rows returns all the rows of a query, as text. The query may have one parameter.
func (d *database) rows(query, parameter string) [][]string {
	const tries = 10
	for try := 1; d.err == nil; try++ {
		rows, err := d.query(query, parameter)
		if d.layout() == d.opened {
			d.err = err
			return rows
		} else if try == tries {
			d.err = errors.New("it kept changing; try again when OpenCode is less busy")
		}
		d.close()
	}
	return nil
}

// layout changes when the write-ahead log is copied to the main file, or starts afresh with
// a new header. Other writes only add to the log's end, which disturbs no reader.
func (d *database) layout() (layout string) {
	if info, err := os.Stat(d.path); err == nil {
		layout = fmt.Sprint(info.ModTime(), info.Size())
	}
	return layout + readStart(d.path+"-wal", 32)
}

func (d *database) query(query, parameter string) (rows [][]string, err error) {
	if d.conn == nil {
		vfs.Register("readonly", readOnly{})
		d.opened = d.layout()
		// In exclusive mode, SQLite keeps its index of the log in memory, and not in a file.
		const options = "?vfs=readonly&mode=ro&_pragma=locking_mode(exclusive)&_pragma=temp_store(memory)"
		d.conn, err = sqlite3.Open("file:" + url.PathEscape(d.path) + options)
		if err != nil {
			return nil, err
		}
	}
	statement, _, err := d.conn.Prepare(query)
	if err != nil {
		return nil, err
	}
	defer statement.Close()
	_ = statement.BindText(1, parameter) // it fails if there is no parameter
	for statement.Step() {
		row := make([]string, statement.ColumnCount())
		for i := range row {
			row[i] = statement.ColumnText(i)
		}
		rows = append(rows, row)
	}
	return rows, statement.Err()
}

func (d *database) close() {
	_ = d.conn.Close() // there is nothing to save
	d.conn = nil
}

// readOnly is a file system for SQLite that locks, creates, changes and deletes nothing.
type readOnly struct{}

func (readOnly) Open(name string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && flags&vfs.OPEN_WAL != 0 {
		file, err = os.Open(os.DevNull) // an empty log
	}
	return readOnlyFile{file}, flags | vfs.OPEN_READONLY, err
}
func (readOnly) Delete(string, bool) error                   { return nil }
func (readOnly) Access(string, vfs.AccessFlag) (bool, error) { return false, nil }
func (readOnly) FullPathname(name string) (string, error)    { return name, nil }

type readOnlyFile struct{ *os.File }

func (f readOnlyFile) Size() (int64, error)                          { return f.Seek(0, io.SeekEnd) }
func (readOnlyFile) Sync(vfs.SyncFlag) error                         { return nil }
func (readOnlyFile) Lock(vfs.LockLevel) error                        { return nil }
func (readOnlyFile) Unlock(vfs.LockLevel) error                      { return nil }
func (readOnlyFile) CheckReservedLock() (bool, error)                { return false, nil }
func (readOnlyFile) SectorSize() int                                 { return 0 }
func (readOnlyFile) DeviceCharacteristics() vfs.DeviceCharacteristic { return 0 }
