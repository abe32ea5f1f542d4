package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tailscale/hujson"
)

// DecodeTOML returns the values in a TOML document.
func DecodeTOML(text string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(text), &values)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		return nil, fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return values, err
}

// QuoteTOML returns a TOML string.
func QuoteTOML(text string) string { return string(hujson.String(text)) }

// A TOMLList is a list of strings under a key of a top-level table, in any of the ways
// in which TOML can spell that.
type TOMLList struct {
	Items []string

	text, table, key string
	values           map[string]any

	// These are offsets in the text, and zero where there is no such thing.
	open      int    // after the [ of the list
	inline    int    // after the { of the table, if it is inline
	headerEnd int    // after the name in the table's [header]
	dottedEnd int    // after the last line of the form table.other = value
	spans     []span // of the items
}

// FindTOMLList finds table.key in text.
func FindTOMLList(text, table, key string) (l TOMLList, err error) {
	l = TOMLList{text: text, table: table, key: key}
	if l.values, err = DecodeTOML(text); err != nil {
		return l, err
	}
	if _, isTable := l.values[table].(map[string]any); !isTable && l.values[table] != nil {
		return l, fmt.Errorf("%q must be a table", table)
	}
	var parser unstable.Parser
	var section []string
	for parser.Reset([]byte(text)); parser.NextExpression() && err == nil; {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			err = l.visit(section, node)
			if path, _ := keyOf(nil, node); section == nil && len(path) > 1 && path[0] == table {
				l.dottedEnd = spanOf(node).end
			}
			continue
		}
		var end int
		if section, end = keyOf(nil, node); slices.Equal(section, []string{table}) {
			l.headerEnd = end
		}
	}
	return l, err
}

// visit looks for the list in one key and value.
func (l *TOMLList) visit(section []string, pair *unstable.Node) error {
	path, keyEnd := keyOf(section, pair)
	switch value := pair.Value(); {
	case slices.Equal(path, []string{l.table}) && value.Kind == unstable.InlineTable:
		l.inline = spanOf(value).start + 1
		for members := value.Children(); members.Next(); {
			if err := l.visit(path, members.Node()); err != nil {
				return err
			}
		}
	case slices.Equal(path, []string{l.table, l.key}):
		notStrings := errorAt(l.text, keyEnd, "%q must be a list of strings", l.key)
		if value.Kind != unstable.Array {
			return notStrings
		}
		l.open = keyEnd + strings.IndexByte(l.text[keyEnd:], '[') + 1
		for items := value.Children(); items.Next(); {
			if items.Node().Kind != unstable.String {
				return notStrings
			}
			l.Items, l.spans = append(l.Items, string(items.Node().Data)), append(l.spans, spanOf(items.Node()))
		}
	}
	return nil
}

// keyOf returns the whole path of a node's key, and the offset at which the key ends.
func keyOf(section []string, node *unstable.Node) (path []string, end int) {
	path = slices.Clone(section)
	for parts := node.Key(); parts.Next(); {
		path, end = append(path, string(parts.Node().Data)), spanOf(parts.Node()).end
	}
	return path, end
}

func spanOf(node *unstable.Node) span {
	return span{int(node.Raw.Offset), int(node.Raw.Offset + node.Raw.Length)}
}

// differsOnlyBy reports whether other is the same document but for one item in the list.
func (l TOMLList) differsOnlyBy(item string, other TOMLList) bool {
	isItem := func(s string) bool { return s == item }
	return l.otherValues() == other.otherValues() &&
		slices.Equal(slices.DeleteFunc(slices.Clone(l.Items), isItem), slices.DeleteFunc(slices.Clone(other.Items), isItem))
}

// otherValues returns the document without the list, as text, in which NaN equals itself.
func (l TOMLList) otherValues() string {
	values := maps.Clone(l.values)
	table, _ := values[l.table].(map[string]any)
	table = maps.Clone(table)
	delete(table, l.key)
	values[l.table] = table
	return fmt.Sprint(values)
}
