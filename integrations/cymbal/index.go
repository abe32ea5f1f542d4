package cymbal

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// An index is the file that answers for one project.
type index struct {
	path    string
	project string // its root, with links resolved as in cymbal's tables
	isOuter bool   // it is the index of a repository around the project
}

// findIndex returns the index that cymbal would use in dir, or else the nearest above it.
func findIndex(dir string) (index, error) {
	root, inRepo := repo.Root(dir)
	project, err := filepath.EvalSymlinks(cmp.Or(root, dir))
	if err != nil {
		return index{}, ErrNoIndex
	}
	if path := os.Getenv("CYMBAL_DB"); filepath.IsAbs(path) {
		return index{path: path, project: project}, nil
	} else if path != "" {
		return index{path: filepath.Join(dir, path), project: project}, nil
	}
	cache, _ := os.UserCacheDir()
	cache = cmp.Or(os.Getenv("CYMBAL_CACHE_DIR"), cache)
	for root = project; inRepo && cache != ""; root, inRepo = repo.Root(filepath.Dir(root)) {
		sum := sha256.Sum256([]byte(root))
		path := filepath.Join(cache, "cymbal", "repos", hex.EncodeToString(sum[:8]), "index.db")
		if _, err := os.Stat(path); err == nil {
			return index{path, project, root != project}, nil
		}
		if filepath.Dir(root) == root {
			break
		}
	}
	return index{}, ErrNoIndex
}

// read runs queries on the index. Since it takes no lock, it trusts their answers, and
// their errors, only if cymbal wrote nothing meanwhile.
func (ix index) read(ctx context.Context, queries func(database) error) error {
	before, err := ix.atRest()
	if err != nil {
		return err
	}
	err = ix.open(ctx, queries)
	after, _ := ix.atRest()
	switch {
	case after == nil || !after.ModTime().Equal(before.ModTime()) || after.Size() != before.Size():
		return errBusy
	case errors.Is(err, sqlite3.CORRUPT) || errors.Is(err, sqlite3.NOTADB):
		return nudge.Obstacle{Reason: nudge.CorruptIndex}
	case err != nil:
		return fmt.Errorf("%w: %w", ErrNoIndex, err)
	}
	return nil
}

var errBusy = fmt.Errorf("%w: cymbal is writing to it, or was stopped while it did", ErrNoIndex)

// atRest describes the index's file, unless its latest pages are still in the log beside it.
func (ix index) atRest() (os.FileInfo, error) {
	if log, err := os.Stat(ix.path + "-wal"); err == nil && log.Size() > 0 {
		return nil, errBusy
	}
	info, err := os.Stat(ix.path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, ErrNoIndex
	}
	return info, nil
}

func (ix index) open(ctx context.Context, queries func(database) error) error {
	name := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(ix.path), RawQuery: "immutable=1"}
	conn, err := sqlite3.OpenFlags(name.String(), sqlite3.OPEN_READONLY|sqlite3.OPEN_URI)
	if err != nil {
		return err
	}
	defer conn.Close()
	conn.SetInterrupt(ctx)
	db := database{conn, strings.TrimSuffix(ix.project, separator) + separator}
	covers, err := db.coversProject()
	switch {
	case err != nil:
		return err
	case !covers && ix.isOuter:
		return errors.New("that of the repository around it leaves it out")
	}
	return queries(db)
}
