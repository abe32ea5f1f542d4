package config

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// maxItems bounds the keys in a file and the patterns in a list, since a project's file comes
// with the repository and is read before shell commands.
const maxItems = 200

// read applies one file. A mistake costs only the setting or the pattern that has it.
func (c *Config) read(file string) (problems []Problem) {
	text, _, err := disk.Read(file, disk.Small)
	if isAbsent(err) {
		return nil
	}
	// Windows PowerShell's > writes UTF-16. The decoder replaces what it can't decode.
	text, _, _ = transform.String(encodings.BOMOverride(transform.Nop), text)
	doc := edit.ParseJSON(text, nil)
	if err := cmp.Or(err, checkKeys(doc)); err != nil {
		c.turnDown(text, file+", which is broken", "correct that file")
		return []Problem{{file, err, true}}
	}
	values, _ := edit.DecodeJSON(text) // It has been parsed.
	for _, key := range doc.Keys(nil) {
		at := edit.Path{key}
		reject := func(at edit.Path, want string) {
			problems = append(problems, Problem{file, doc.ErrorAt(at, "%q must be %s", key, want), true})
		}
		switch strings.ToLower(key) {
		case "mode":
			if _, ok := parseMode(doc.Text(at)); !ok {
				reject(at, modeNames)
			}
			c.turnDown(doc.Text(at), `"mode" in `+file, `set "mode" to "full" in that file`)
		case "index":
			if _, ok := values[key].(bool); !ok {
				reject(at, "true or false")
			}
			c.Index = c.Index && values[key] != false
		case "ignorepaths":
			c.IgnorePaths = append(c.IgnorePaths, patterns(values[key], at, reject)...)
		case "ignorenames":
			c.IgnoreNames = append(c.IgnoreNames, patterns(values[key], at, reject)...)
		default:
			problems = append(problems, Problem{file, doc.ErrorAt(at, "unknown key %q; the keys are mode, index, ignorePaths and ignoreNames", key), false})
		}
	}
	return problems
}

func checkKeys(doc *edit.JSON) error {
	keys := doc.Keys(nil)
	if len(keys) > maxItems {
		return fmt.Errorf("it has %d keys, and the limit is %d", len(keys), maxItems)
	}
	for _, key := range keys {
		doc.Raw(edit.Path{key}) // This fails the document if the key appears twice.
	}
	return doc.Err()
}

// patterns returns the valid patterns in a list, and rejects the rest.
func patterns(value any, at edit.Path, reject func(at edit.Path, want string)) (valid []string) {
	list, ok := value.([]any)
	if !ok || len(list) > maxItems {
		reject(at, fmt.Sprintf("a list of at most %d patterns", maxItems))
	}
	for i, item := range list[:min(len(list), maxItems)] {
		pattern, _ := item.(string)
		if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
			reject(at.Index(i), `a list of patterns such as "gen*"`)
		} else {
			valid = append(valid, pattern)
		}
	}
	return valid
}
