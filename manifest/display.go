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
		if f, err := strconv.ParseFloat(d.Value, 64); err == nil {
			return strconv.FormatFloat(f, 'g', -1, 64)
		}
	case PointerValue:
		if n, ok := new(big.Int).SetString(d.Value, 10); ok && n.Sign() >= 0 {
			return "0x" + n.Text(16)
		}
	case IntValue, StringValue:
	}
	return d.Value
}
