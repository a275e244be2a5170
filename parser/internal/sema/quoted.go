package sema

import (
	"math/big"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// text is the value of a string literal.
type text struct {
	value string
	exact bool // false if a wide string holds what is no Unicode character
}

// unitType returns the type of the code units in a literal with that prefix.
func (c *Checker) unitType(prefix string) *cdecl.Type {
	switch prefix {
	case "L":
		return c.model.Integer(4, c.model.Target == cdecl.LinuxAMD64)
	case "u":
		return c.model.Integer(2, false)
	case "U":
		return c.model.Integer(4, false)
	case "u8":
		if c.Unit.Standard == cdecl.GNU23 {
			return c.model.Type("unsigned char")
		}
		fallthrough
	default:
		return c.model.Type("char")
	}
}

func (c *Checker) stringLiteral(tokens []scan.Token) operand {
	unit := c.unitType("")
	for i := range tokens {
		if prefix := scan.Prefix(tokens[i].Text); prefix != "" {
			unit = c.unitType(prefix)
		}
	}
	var units []uint32
	for i := range tokens {
		var err error
		if units, err = scan.AppendUnits(units, tokens[i].Text, unit.Size); err != nil {
			fail(&tokens[i], "%v", err)
		}
	}
	t := &cdecl.Type{Kind: cdecl.KindArray, Elem: unit, Len: int64(len(units)) + 1}
	return operand{typ: t, text: decode(units, unit.Size), storage: lasting}
}

func decode(units []uint32, size int64) *text {
	var b []byte
	exact := true
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if size == 2 && utf16.IsSurrogate(r) && i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		if size == 1 {
			b = append(b, byte(r))
		} else {
			b, exact = utf8.AppendRune(b, r), exact && utf8.ValidRune(r)
		}
	}
	return &text{string(b), exact}
}

func (c *Checker) character(t *scan.Token) operand {
	prefix := scan.Prefix(t.Text)
	unit := c.unitType(prefix)
	value, err := scan.CharValue(t.Text, unit.Size, unit.Signed)
	if err != nil {
		fail(t, "%v", err)
	}
	if prefix == "" {
		unit = c.int()
	}
	return integerOf(big.NewInt(value), unit)
}
