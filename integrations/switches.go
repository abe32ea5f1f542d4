package integrations

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A hookSwitch is a host's setting that can turn our hooks off.
type hookSwitch struct {
	key string // a dot leads into an object or a table
	off bool   // the value that does so
	// files are in JSON or TOML. The first of them that has the key decides.
	files []string
}

// switchedOff reports the first switch that is off.
func (m machine) switchedOff(switches ...hookSwitch) []problem {
	for _, sw := range switches {
		if value, file := firstSetting(sw.key, sw.files); value == sw.off {
			fix := fmt.Sprintf("set it to %v", !sw.off)
			if !isWithin(m.home, file) && !isWithin(m.root, file) {
				fix = "ask whoever manages this machine; without hooks, `cymbal-hook install agents-md` still gives the primer"
			}
			return []problem{{file, fmt.Sprintf("%s is %v, which turns the hooks off", sw.key, sw.off), fix}}
		}
	}
	return nil
}

// firstSetting returns a key's value in the first file that has it, or nil.
func firstSetting(key string, files []string) (value any, file string) {
	for _, file := range files {
		if value := lookUp(peekSettings(file), strings.Split(key, ".")...); value != nil {
			return value, file
		}
	}
	return nil, ""
}

// peekSettings returns the values in a JSON or TOML file, or none if it can't be read.
func peekSettings(file string) (values map[string]any) {
	text := edit.Peek(file)
	if filepath.Ext(file) == ".toml" {
		values, _ = edit.DecodeTOML(text)
	} else if edit.ParseJSON(text, nil).Err() == nil { // That bounds the nesting.
		standard, _ := hujson.Standardize([]byte(text + "\n"))
		_ = json.Unmarshal(standard, &values)
	}
	return values
}

func lookUp(value any, path ...string) any {
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// stringsIn returns the strings in a list from a settings file.
func stringsIn(value any) (texts []string) {
	list, _ := value.([]any)
	for _, element := range list {
		if text, ok := element.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// systemRoot goes before the folders of administrators' settings. Tests set it.
var systemRoot string

// systemDir returns this system's one of three folders.
func systemDir(linux, macOS, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return systemRoot + macOS
	case "windows":
		return systemRoot + windows
	}
	return systemRoot + linux
}
