package edit

import (
	"errors"
	"fmt"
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
	hasOthers        bool // the table has other keys

	// These are offsets in the text, and zero where there is no such thing.
	open      int    // after the [ of the list
	inline    int    // after the { of the table, if it is inline
	headerEnd int    // after the name in the table's [header]
	dottedEnd int    // after the last line of the form table.other = value
	spans     []span // of the items
}

// FindTOMLList finds table.key in text.
func FindTOMLList(text, table, key string) (TOMLList, error) {
	values, err := DecodeTOML(text)
	members, isTable := values[table].(map[string]any)
	if !isTable && values[table] != nil {
		err = fmt.Errorf("%q must be a table", table)
	}
	delete(members, key)
	l := TOMLList{text: text, table: table, key: key, hasOthers: len(members) > 0}
	var parser unstable.Parser
	var section []string
	for parser.Reset([]byte(text)); err == nil && parser.NextExpression(); {
		node := parser.Expression()
		path, end := keyOf(nil, node)
		if node.Kind == unstable.KeyValue {
			err = l.visit(section, node)
		} else {
			section = path
		}
		if section == nil && len(path) > 1 && path[0] == table {
			l.dottedEnd = spanOf(node).end
		} else if node.Kind == unstable.Table && slices.Equal(path, []string{table}) {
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
