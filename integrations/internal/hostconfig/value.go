package hostconfig

import (
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A Value is a part of a settings file. Any is nil if the file has no such part.
type Value struct {
	Any  any
	File string
	Err  error // why the file can't be parsed
}

// Get follows keys into objects or tables.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v.Any = v.Members()[key]
	}
	return v
}

// Members returns the members of an object or a table.
func (v Value) Members() map[string]any {
	members, _ := v.Any.(map[string]any)
	return members
}

// Text returns a string, or "".
func (v Value) Text() string {
	text, _ := v.Any.(string)
	return text
}

// Items returns the elements of a list.
func (v Value) Items() (items []Value) {
	list, _ := v.Any.([]any)
	for _, item := range list {
		items = append(items, Value{Any: item, File: v.File})
	}
	return items
}

// Texts returns the strings in a list.
func (v Value) Texts() (texts []string) {
	for _, item := range v.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Layers are the contents of settings files, the strongest first.
type Layers []Value

// Read reads files in JSON or TOML. One that is missing or broken has no settings.
func Read(files ...string) (layers Layers) {
	for _, file := range files {
		decode := edit.DecodeJSON
		if filepath.Ext(file) == ".toml" {
			decode = edit.DecodeTOML
		}
		values, err := decode(disk.Peek(file))
		layers = append(layers, Value{values, file, err})
	}
	return layers
}

// First returns a setting from the first file that has it. A dot in key leads into an object.
func (l Layers) First(key string) Value {
	for _, layer := range l {
		if v := layer.Get(strings.Split(key, ".")...); v.Any != nil {
			return v
		}
	}
	return Value{}
}

// Items returns the elements of a list that the host merges from all its files.
func (l Layers) Items(key string) (items []Value) {
	for _, layer := range l {
		items = append(items, layer.Get(strings.Split(key, ".")...).Items()...)
	}
	return items
}
