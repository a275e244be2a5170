package sema

import (
	"math/big"
	"strconv"
	"strings"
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

// splitQuoted returns the prefix of a literal, and what is between its quotes.
func splitQuoted(literal string) (prefix, body string) {
	quote := strings.IndexAny(literal, `"'`)
	return literal[:quote], literal[quote+1 : len(literal)-1]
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
	default:
		return c.model.Type("char")
	}
}

func (c *Checker) stringLiteral(tokens []scan.Token) operand {
	unit := c.unitType("")
	for i := range tokens {
		if prefix, _ := splitQuoted(tokens[i].Text); prefix != "" {
			unit = c.unitType(prefix)
		}
	}
	var units []uint32
	for i := range tokens {
		units = appendUnits(units, &tokens[i], unit.Size)
	}
	t := &cdecl.Type{Kind: cdecl.KindArray, Elem: unit, Len: int64(len(units)) + 1}
	return operand{typ: t, text: decode(units, unit.Size)}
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
	prefix, _ := splitQuoted(t.Text)
	unit := c.unitType(prefix)
	units := appendUnits(nil, t, unit.Size)
	if len(units) == 0 {
		fail(t, "a character constant is empty")
	}
	last := integerOf(big.NewInt(int64(units[len(units)-1])), unit)
	switch {
	case prefix != "":
		return last
	case len(units) == 1:
		return integerOf(last.integer, c.int())
	}
	var packed int32
	for _, u := range units {
		packed = packed<<8 | int32(u)
	}
	return integerOf(big.NewInt(int64(packed)), c.int())
}

// appendUnits appends the code units of a literal, each of that many bytes.
func appendUnits(units []uint32, t *scan.Token, size int64) []uint32 {
	_, s := splitQuoted(t.Text)
	for s != "" {
		value, n, isUnit := uint32(s[0]), 1, size == 1
		if s[0] == '\\' {
			value, n, isUnit = escape(s, t)
		} else if !isUnit {
			r, width := utf8.DecodeRuneInString(s)
			if r == utf8.RuneError && width == 1 {
				fail(t, "a wide literal is not valid UTF-8")
			}
			value, n = uint32(r), width
		}
		s = s[n:]
		switch r := rune(value); {
		case isUnit || size == 4 || size == 2 && utf16.RuneLen(r) == 1:
			units = append(units, value&uint32(uint64(1)<<(8*size)-1))
		case size == 2:
			high, low := utf16.EncodeRune(r)
			units = append(units, uint32(high), uint32(low))
		default:
			for _, b := range utf8.AppendRune(nil, r) {
				units = append(units, uint32(b))
			}
		}
	}
	return units
}

// escape reads the escape sequence that s starts with. Its value is a code unit
// or a character.
func escape(s string, at *scan.Token) (value uint32, n int, isUnit bool) {
	digits := func(from, base, most int) {
		for n = from; n < min(len(s), from+most); n++ {
			digit, err := strconv.ParseUint(s[n:n+1], base, 8)
			if err != nil {
				break
			}
			value = value*uint32(base) + uint32(digit)
		}
	}
	switch letter := s[1]; {
	case '0' <= letter && letter <= '7':
		digits(1, 8, 3)
		return value, n, true
	case letter == 'x':
		if digits(2, 16, len(s)); n > 2 {
			return value, n, true
		}
	case letter == 'u' || letter == 'U':
		count := map[byte]int{'u': 4, 'U': 8}[letter]
		if digits(2, 16, count); n == 2+count && utf8.ValidRune(rune(value)) {
			return value, n, false
		}
	default:
		if i := strings.IndexByte("abeEfnrtv", letter); i >= 0 {
			letter = "\a\b\x1b\x1b\f\n\r\t\v"[i]
		}
		return uint32(letter), 2, true
	}
	panic(at.Errorf("invalid escape sequence %s", s[:n]))
}
