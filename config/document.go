package config

import (
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ucxgen/ucxgen/diag"
)

// node is a TOML value with its position. The several ways to spell a table or
// an array of tables all give the same nodes.
type node struct {
	kind     unstable.Kind // a scalar's, Array or Table
	pos      diag.Pos
	text     string  // of a scalar
	children []*node // the elements of an array, or the entries of a table

	// key and keyPos are set for an entry of a table.
	key    string
	keyPos diag.Pos
}

// document builds nodes from go-toml's syntax tree.
type document struct {
	file       string
	lineStarts []int
}

// readDocument returns the top-level table of a TOML file.
func readDocument(file string, text []byte) (*node, error) {
	// The decoder checks what the parser alone does not, such as repeated keys.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		return nil, syntaxError(file, text, err)
	}

	doc := document{file: file, lineStarts: []int{0}}
	for i, b := range text {
		if b == '\n' {
			doc.lineStarts = append(doc.lineStarts, i+1)
		}
	}
	root := &node{kind: unstable.Table}
	table := root
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		switch expr := parser.Expression(); expr.Kind {
		case unstable.Table:
			table = doc.entry(root, expr.Key())
		case unstable.ArrayTable:
			array := doc.entry(root, expr.Key())
			table = &node{kind: unstable.Table, pos: doc.keyPos(expr.Key())}
			array.kind, array.children = unstable.Array, append(array.children, table)
		default:
			doc.setValue(doc.entry(table, expr.Key()), expr.Value())
		}
	}
	return root, parser.Error()
}

// entry returns the node that a dotted key names, making tables on the way.
func (d document) entry(table *node, key unstable.Iterator) *node {
	for key.Next() {
		if table.kind == unstable.Array {
			table = table.children[len(table.children)-1]
		}
		name := string(key.Node().Data)
		i := slices.IndexFunc(table.children, func(n *node) bool { return n.key == name })
		if i < 0 {
			i = len(table.children)
			pos := d.pos(key.Node())
			table.children = append(table.children, &node{kind: unstable.Table, pos: pos, key: name, keyPos: pos})
		}
		table = table.children[i]
	}
	return table
}

// setValue fills n. An array keeps n's position, as the parser gives it none.
func (d document) setValue(n *node, value *unstable.Node) {
	switch value.Kind {
	case unstable.Array:
		n.kind = unstable.Array
		for elements := value.Children(); elements.Next(); {
			element := &node{pos: n.pos}
			d.setValue(element, elements.Node())
			n.children = append(n.children, element)
		}
	case unstable.InlineTable:
		n.kind, n.pos = unstable.Table, d.pos(value)
		for entries := value.Children(); entries.Next(); {
			d.setValue(d.entry(n, entries.Node().Key()), entries.Node().Value())
		}
	default:
		n.kind, n.pos, n.text = value.Kind, d.pos(value), string(value.Data)
	}
}

func (d document) keyPos(key unstable.Iterator) diag.Pos {
	key.Next()
	return d.pos(key.Node())
}

func (d document) pos(n *unstable.Node) diag.Pos {
	offset := int(n.Raw.Offset)
	line, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return diag.Pos{File: d.file, Line: line, Col: offset - d.lineStarts[line-1] + 1}
}
