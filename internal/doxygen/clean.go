package doxygen

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const tabWidth = 8

// clean returns text as printable UTF-8 whose only white space is ' ' and '\n'.
// Bytes that are not UTF-8 are read as Latin-1, which old headers use.
func clean(text string) string {
	if isPlainASCII(text) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	column := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			r = rune(text[i])
		}
		i += size
		switch {
		case r == '\r' && strings.HasPrefix(text[i:], "\n"):
		case r == '\n' || r == '\r':
			out.WriteByte('\n')
			column = 0
		case r == '\t':
			width := tabWidth - column%tabWidth
			out.WriteString("        "[:width])
			column += width
		case unicode.IsSpace(r):
			out.WriteByte(' ')
			column++
		case unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
			// Cf has the BOM, and the marks that make text read in another order.
		default:
			out.WriteRune(r)
			column++
		}
	}
	return out.String()
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c > '~' || c < ' ' && c != '\n' {
			return false
		}
	}
	return true
}
