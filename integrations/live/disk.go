package live

import (
	"io"
	"os"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// Disk is the [nudge.Disk] of this machine's files.
type Disk struct{}

// Repository implements [nudge.Disk].
func (Disk) Repository(path string) string {
	root, _ := repo.Root(path)
	return root
}

// Text implements [nudge.Disk]. It reads at most 2 MiB.
func (Disk) Text(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text := make([]byte, min(info.Size(), 2<<20))
	n, _ := io.ReadFull(file, text)
	return text[:n]
}

// List implements [nudge.Disk]. It returns at most 2,000 names.
func (Disk) List(folder string) []string {
	dir, err := os.Open(folder + "/.") // which fails for a pipe, where opening it would wait
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(2000)
	slices.Sort(names)
	return names
}
