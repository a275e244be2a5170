package manifest

import (
	"math/big"
	"strconv"
)

// GoName returns the name of m's field, or else of its getter.
func (m Member) GoName() string {
	if m.Go != "" {
		return m.Go
	}
	return m.Get
}

// ReadableValue returns a constant's value as a person would write it: a float
// in decimal, and a pointer in hexadecimal. Different values read differently.
func (d Decl) ReadableValue() string {
	switch d.ValueKind {
	case FloatValue:
		// A long double that a float64 cannot hold stays in hexadecimal.
		if exact, ok := new(big.Float).SetPrec(128).SetString(d.Value); ok {
			if f, accuracy := exact.Float64(); accuracy == big.Exact {
				return strconv.FormatFloat(f, 'g', -1, 64)
			}
		}
	case PointerValue:
		if n, ok := new(big.Int).SetString(d.Value, 10); ok && n.Sign() >= 0 {
			return "0x" + n.Text(16)
		}
	case IntValue, StringValue:
	}
	return d.Value
}
