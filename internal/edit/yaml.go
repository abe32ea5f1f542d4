package edit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// A YAMLList is one top-level key of a YAML file, whose value is a string or a
// list of strings.
type YAMLList struct {
	Items []string
	// NoSettings is set if the file is blank, or has only comments.
	NoSettings bool

	text, key string
	start     int // of the key, or -1 if the file lacks it
	isScalar  bool
	spans     []span // of the items
	open      int    // after the [ of a list in brackets, or else 0
}

// FindYAMLList finds key in text.
func FindYAMLList(text, key string) (YAMLList, error) {
	l := YAMLList{text: text, key: key, start: -1}
	root, err := parseYAML(text)
	if root == nil {
		l.NoSettings = true
		return l, err
	}
	mapping, ok := root.(*ast.MappingNode)
	if !ok {
		return l, errors.New("the top level must be a mapping")
	}
	for _, pair := range mapping.Values {
		if pair.Key.GetToken().Value == key {
			l.start = l.offset(pair.Key.GetToken())
			return l, l.read(pair.Value)
		}
	}
	return l, nil
}

// parseYAML returns the file's one document, or nil if it has none.
func parseYAML(text string) (root ast.Node, err error) {
	// The lexer miscounts lines after a CRLF. Columns are the same without the CR.
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if i := strings.IndexByte(text, '\r'); i >= 0 {
		return nil, errorAt(text, i, "a line ends in a lone CR; save the file with LF or CRLF")
	}
	if err := checkNesting(text, "[", "{", "- ", "? "); err != nil {
		return nil, err
	}
	file, err := parser.ParseBytes([]byte(text), 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		at := syntax.GetToken().Position
		return nil, fmt.Errorf("line %d, column %d: %s", at.Line, at.Column, syntax.GetMessage())
	} else if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		if _, directive := doc.Body.(*ast.DirectiveNode); doc.Body == nil || directive {
			continue
		}
		if root != nil {
			return nil, fmt.Errorf("line %d: a second YAML document", doc.Body.GetToken().Position.Line)
		}
		root = doc.Body
	}
	return root, nil
}

func (l *YAMLList) read(value ast.Node) error {
	values := []ast.Node{value}
	switch node := value.(type) {
	case *ast.NullNode:
		return nil
	case *ast.SequenceNode:
		values = node.Values
		if node.IsFlowStyle {
			l.open = l.offset(node.Start) + 1
		}
	default:
		l.isScalar = true
	}
	for _, node := range values {
		raw := strings.Trim(node.GetToken().Origin, blank)
		from := l.offset(node.GetToken())
		// Columns are off by the blanks after a plain scalar, so look for the text.
		start := strings.LastIndex(l.text[:min(from+len(raw), len(l.text))], raw)
		if _, ok := node.(*ast.StringNode); !ok || start < lineStart(l.text, from) {
			return errorAt(l.text, from, "%q must be a file name or a list of them, each on one line", l.key)
		}
		l.Items = append(l.Items, node.GetToken().Value)
		l.spans = append(l.spans, span{start, start + len(raw)})
	}
	return nil
}

func (l *YAMLList) offset(t *token.Token) int {
	offset := 0
	for range t.Position.Line - 1 {
		offset += strings.IndexByte(l.text[offset:], '\n') + 1
	}
	line := []rune(l.text[offset:lineStop(l.text, offset)])
	return min(offset+len(string(line[:min(max(t.Position.Column-1, 0), len(line))])), len(l.text))
}

// Exists reports whether the file has the key.
func (l YAMLList) Exists() bool { return l.start >= 0 }
