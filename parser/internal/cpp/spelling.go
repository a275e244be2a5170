package cpp

import (
	"strings"

	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// stray stands for anything that is no token of C. It is an error only if it
// reaches a declaration, whereas cc's scanner fails even under #if 0.
const stray = "@"

// safeSpelling returns a spelling of the token that cc treats as gcc does.
func safeSpelling(kind scan.Kind, text string) string {
	switch kind {
	case scan.Ident:
		return rename(text)
	case scan.Number:
		return strings.ReplaceAll(text, "'", "")
	case scan.Char, scan.String:
		return safeLiteral(text)
	case scan.HeaderName:
		// In a string, words such as linux are safe from expansion.
		return safeLiteral(`"` + headerNameEscaper.Replace(strings.Trim(text, `"`)) + `"`)
	case scan.Stray:
		if text == `\` || text == "`" {
			return text // # may yet make a string of it
		}
		return stray
	default:
		return text
	}
}

// rename hides the names that cc gives a meaning of its own. supportMacros
// defines those of the new names that gcc would have defined.
func rename(name string) string {
	switch name {
	case "__has_builtin", "__has_feature", "__has_extension", "__has_include__", "_Pragma",
		"__FILE__", "__DATE__", "__TIME__", "__STDC_MB_MIGHT_NEQ_WC__":
		return name + "$"
	}
	return name
}

var headerNameEscaper = strings.NewReplacer("/", slash, `\`, stray, `"`, stray)

var rawEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// withoutRaw returns a raw string as an ordinary one, and any other literal as it is.
func withoutRaw(text string) string {
	quote := strings.IndexAny(text, `"'`)
	prefix, raw := strings.CutSuffix(text[:quote], "R")
	if !raw {
		return text
	}
	paren := strings.IndexByte(text, '(')
	return prefix + `"` + rawEscaper.Replace(text[paren+1:len(text)-(paren-quote)-1]) + `"`
}

func safeLiteral(text string) string {
	text = withoutRaw(text)
	for rest := text; ; rest = rest[1:] {
		var found bool
		if _, rest, found = strings.Cut(rest, `\`); !found {
			return text
		}
		digits := rest[1:min(len(rest), len("U00000000"))]
		if len(digits)-len(strings.TrimLeft(digits, "0123456789abcdefABCDEF")) < hexDigitsAfter(rest[0]) {
			return stray
		}
	}
}

// hexDigitsAfter returns how many digits cc demands of an escape sequence.
func hexDigitsAfter(escape byte) int {
	switch escape {
	case 'x', 'X':
		return 1
	case 'u':
		return 4
	case 'U':
		return 8
	}
	return 0
}
