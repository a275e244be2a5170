package scan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Integer is an integer constant.
type Integer struct {
	Value    uint64
	Unsigned bool // has a U suffix
	Longs    int  // how many L its suffix has
}

// ParseInteger reads a Number, and reports whether it is a valid integer.
func ParseInteger(number string) (Integer, bool) {
	digits := strings.TrimRight(number, "uUlL")
	suffix := number[len(digits):]
	longs := strings.Trim(suffix, "uU")
	value, err := strconv.ParseUint(digits, 0, 64)
	valid := err == nil && !strings.ContainsAny(digits, "_oO") && // Go's syntax, but not C's
		len(suffix) <= len(longs)+1 && slices.Contains([]string{"", "l", "L", "ll", "LL"}, longs)
	return Integer{Value: value, Unsigned: len(suffix) > len(longs), Longs: len(longs)}, valid
}

// Prefix returns what comes before the quote of a Char or String.
func Prefix(literal string) string { return literal[:strings.IndexAny(literal, `"'`)] }

// CharValue returns the value of a Char whose code units have that size and sign.
func CharValue(literal string, size int64, signed bool) (int64, error) {
	units, err := AppendUnits(nil, literal, size)
	switch {
	case err != nil:
		return 0, err
	case len(units) == 0:
		return 0, errors.New("a character constant is empty")
	case len(units) > 1 && size == 1:
		var packed int32
		for _, unit := range units {
			packed = packed<<8 | int32(unit)
		}
		return int64(packed), nil
	}
	value := int64(units[len(units)-1])
	if unused := 64 - 8*size; signed {
		value = value << unused >> unused
	}
	return value, nil
}

// AppendUnits appends the code units, each of size bytes, of a Char or of a
// String that is not raw.
func AppendUnits(units []uint32, literal string, size int64) ([]uint32, error) {
	for s := literal[len(Prefix(literal))+1 : len(literal)-1]; s != ""; {
		value, n, isUnit := uint32(s[0]), 1, size == 1
		if s[0] == '\\' {
			if value, n, isUnit = escape(s); n == 0 {
				return nil, fmt.Errorf("invalid escape sequence %s", s[:min(len(s), 2)])
			}
		} else if !isUnit {
			r, width := utf8.DecodeRuneInString(s)
			if r == utf8.RuneError && width == 1 {
				return nil, errors.New("a wide literal is not valid UTF-8")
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
	return units, nil
}

// escape reads the escape sequence that s starts with. Its value is a code unit
// or a character, and its length is 0 if it is invalid.
func escape(s string) (value uint32, n int, isUnit bool) {
	digits := func(from, base, most int) {
		for n = from; n < min(len(s), from+most); n++ {
			digit, err := strconv.ParseUint(s[n:n+1], base, 8)
			if err != nil {
				break
			}
			value = value*uint32(base) + uint32(digit)
		}
	}
	if len(s) < 2 {
		return 0, 0, false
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
		count := 4
		if letter == 'U' {
			count = 8
		}
		if digits(2, 16, count); n == 2+count && utf8.ValidRune(rune(value)) {
			return value, n, false
		}
	default:
		if i := strings.IndexByte("abeEfnrtv", letter); i >= 0 {
			letter = "\a\b\x1b\x1b\f\n\r\t\v"[i]
		}
		return uint32(letter), 2, true
	}
	return 0, 0, false
}
