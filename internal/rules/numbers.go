package rules

import (
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Number is an integer that a rule gives, in digits or as a constant's C name.
type Number struct {
	Int  *big.Int // nil if no rule gives one
	Text string
	At   Line
}

// readNumber reads digits, or the name of a constant of this package or of one that it imports.
func (a applier) readNumber(at Line, text string) Number {
	if n, ok := new(big.Int).SetString(text, 0); ok {
		return Number{n, text, at}
	}
	tables := []*symbols.Table{a.Table}
	for _, imported := range a.imports {
		tables = append(tables, imported.Facts.Table)
	}
	for _, table := range tables {
		for _, c := range table.Constants {
			if c.C == text && c.Value.Kind == cdecl.ValueInt && c.Unusable == "" {
				return Number{c.Value.Int, text, at}
			}
		}
	}
	a.Problems.Unmatched(at, "%q is neither a number nor an integer constant of the library", text)
	return Number{}
}
