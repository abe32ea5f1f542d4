package config

import (
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A project's file comes with the repository and is read before shell commands, so
// these limits bound the time and memory that it can cost.
const (
	maxFileSize    = 64 << 10
	maxPatterns    = 200 // in each list of each file
	maxPatternSize = 200
	maxKeys        = 50
)

// read applies one file, and returns an error for each key that it doesn't know.
func (c *Config) read(file string) (unknown []error, err error) {
	if info, err := os.Stat(file); err != nil {
		return nil, err
	} else if info.Size() > maxFileSize {
		return nil, fmt.Errorf("it is over the limit of %d KiB for settings", maxFileSize>>10)
	}
	text, _, err := edit.ReadFile(file)
	if err != nil {
		return nil, err
	}
	doc := edit.ParseJSON(strings.TrimPrefix(text, edit.BOM), nil)
	keys := doc.Keys(nil)
	if len(keys) > maxKeys {
		return nil, fmt.Errorf("it has %d keys, and the limit is %d", len(keys), maxKeys)
	}
	for _, key := range keys {
		switch at := (edit.Path{key}); key {
		case "mode":
			c.ModeSource, c.ModeFix = `"mode" in `+file, `set "mode" to "full" in that file`
			if c.Mode = Mode(doc.Text(at)); !c.Mode.isValid() {
				err = doc.ErrorAt(at, `"mode" must be %s`, modes)
			}
		case "index":
			if c.Index = doc.Raw(at) == "true"; !c.Index && doc.Raw(at) != "false" {
				err = doc.ErrorAt(at, `"index" must be true or false`)
			}
		case "ignorePaths":
			c.IgnorePaths, err = appendPatterns(c.IgnorePaths, doc, at)
		case "ignoreNames":
			c.IgnoreNames, err = appendPatterns(c.IgnoreNames, doc, at)
		default:
			unknown = append(unknown, doc.ErrorAt(at, "unknown key %q; the keys are mode, index, ignorePaths and ignoreNames", key))
		}
		if err != nil || doc.Err() != nil {
			break
		}
	}
	if doc.Err() != nil {
		return nil, doc.Err()
	}
	return unknown, err
}

func appendPatterns(patterns []string, doc *edit.JSON, at edit.Path) ([]string, error) {
	count := doc.Len(at)
	if count > maxPatterns {
		return nil, doc.ErrorAt(at, "%q has %d patterns, and the limit is %d", at, count, maxPatterns)
	}
	for i := range count {
		pattern := doc.Text(at.Index(i))
		if len(pattern) > maxPatternSize {
			return nil, doc.ErrorAt(at.Index(i), "a pattern in %q is over the limit of %d bytes", at, maxPatternSize)
		}
		if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
			return nil, doc.ErrorAt(at.Index(i), "%q must hold patterns such as \"gen*\"", at)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}
