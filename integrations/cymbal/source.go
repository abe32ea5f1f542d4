package cymbal

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const (
	// maxSourceRead bounds the bytes that are read for one look-up.
	maxSourceRead = 16 << 20
	// A definition may start with a few lines of decorators.
	maxPreamble = 20
	maxText     = 1 << 10
)

// withSource gives each place the line that has its name, where cymbal didn't. The index
// doesn't know a Go method's receiver, but that line shows it.
func withSource(root string, places []nudge.Place) []nudge.Place {
	var file string
	var text []byte
	budget := int64(maxSourceRead)
	for i := range places {
		p := &places[i]
		if p.Text != "" || root == "" || !filepath.IsLocal(p.File) {
			continue
		}
		if p.File != file {
			file, text = p.File, nil
			path := filepath.Join(root, file)
			if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() <= budget {
				text, _ = os.ReadFile(path)
			}
		}
		if budget -= int64(len(text)); budget >= 0 {
			p.Text = lineWith(text, p.Name, p.Line)
		}
	}
	return places
}

// lineWith returns the first line from the given one that has the name, or "".
func lineWith(text []byte, name string, from int) string {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; number > from+maxPreamble {
			break
		}
		isDecorator := bytes.HasPrefix(bytes.TrimSpace(line), []byte("@")) && !bytes.HasSuffix(bytes.TrimSpace(line), []byte("{"))
		if number >= from && !isDecorator && bytes.Contains(line, []byte(name)) {
			return string(bytes.TrimRight(line[:min(len(line), maxText)], "\r\n"))
		}
	}
	return ""
}
