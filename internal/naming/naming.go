// Package naming turns C identifiers into Go's style, and settles collisions
// between the results.
package naming

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// initialisms are upper case in every package.
var initialisms = strings.Fields(`ABI ACL API ASCII CPU CRC DMA DNS EOF FD GID GPU GUID HTML HTTP HTTPS
	ID IO IP IPC IPv4 IPv6 JSON MTU OK OS PCI PID RAM RPC SQL SSH TCP TLS TTL UDP UID URI URL UTF UUID VM XML`)

// typeSuffixes only say what sort of type a C name is.
var typeSuffixes = []string{"_t", "_h", "_st", "_enum"}

// Style is the naming convention of one package.
type Style struct {
	prefixes, suffixes []string
	words              map[string]string // by lower-case spelling
}

// NewStyle returns a Style that drops the given prefixes, drops the given
// suffixes from types, and spells the given words as they are written.
func NewStyle(prefixes, suffixes, words []string) *Style {
	s := &Style{suffixes: slices.Concat(suffixes, typeSuffixes), words: map[string]string{}}
	for _, prefix := range prefixes {
		s.prefixes = append(s.prefixes, strings.TrimSuffix(prefix, "_"))
	}
	slices.SortStableFunc(s.prefixes, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, word := range slices.Concat(initialisms, words) {
		s.words[strings.ToLower(word)] = word
	}
	return s
}

// Type returns the name for a typedef or tag.
func (s *Style) Type(c string) string {
	for _, suffix := range s.suffixes {
		if stem, ok := strings.CutSuffix(c, suffix); ok && stem != "" {
			return s.Value(stem)
		}
	}
	return s.Value(c)
}

// Value returns the name for a function, variable or constant.
func (s *Style) Value(c string) string {
	c = strings.TrimLeft(c, "_")
	for _, prefix := range s.prefixes {
		if rest, ok := cutPrefix(c, prefix); ok {
			if name := s.join(s.split(rest)); token.IsExported(name) {
				return name
			}
		}
	}
	return s.Member(c)
}

// Member returns the name for a member, which keeps its prefix.
func (s *Style) Member(c string) string {
	name := s.join(s.split(c))
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// spareParams stand in for the reserved words that C parameters most often are.
var spareParams = map[string]string{"type": "typ", "len": "length", "func": "fn", "string": "str", "cap": "capacity"}

// Param returns the name for a parameter, or "" if c gives none. It is never a
// keyword, and never hides a predeclared name.
func (s *Style) Param(c string) string {
	words := s.split(c)
	if len(words) == 0 {
		return ""
	}
	name := lowerFirstWord(s.join(words), len(s.join(words[:1])))
	switch {
	case spareParams[name] != "":
		return spareParams[name]
	case token.IsKeyword(name) || types.Universe.Lookup(name) != nil:
		return name + "Arg"
	case !token.IsIdentifier(name):
		return "arg" + name
	}
	return name
}

// lowerFirstWord lowers the capitals that start name, up to the given length.
func lowerFirstWord(name string, length int) string {
	if i := strings.IndexFunc(name[:length], func(r rune) bool { return !unicode.IsUpper(r) }); i >= 0 {
		length = i
	}
	return strings.ToLower(name[:length]) + name[length:]
}

// cutPrefix drops prefix if it is a whole word: lib_open, LIB_MAX, libOpen, LIBhandle.
func cutPrefix(c, prefix string) (string, bool) {
	if prefix == "" || len(c) <= len(prefix) || !strings.EqualFold(c[:len(prefix)], prefix) {
		return "", false
	}
	last, next := rune(c[len(prefix)-1]), rune(c[len(prefix)])
	caseChanges := unicode.IsLetter(next) && unicode.IsUpper(last) != unicode.IsUpper(next)
	return c[len(prefix):], next == '_' || caseChanges && strings.HasPrefix(c, prefix)
}

// split returns the words of c. Upper case means nothing in SHOUTED_WORDS, so
// those come back in lower case; in camelCase it is the author's choice.
func (s *Style) split(c string) []string {
	var words []string
	for chunk := range strings.FieldsFuncSeq(c, isSeparator) {
		if lower := strings.ToLower(chunk); s.words[lower] != "" || !strings.ContainsFunc(chunk, unicode.IsLower) {
			words = append(words, lower)
			continue
		}
		words = append(words, cutBetween(chunk, func(a, b rune) bool { return unicode.IsLower(a) && unicode.IsUpper(b) })...)
	}
	return words
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func cutBetween(s string, boundary func(before, after rune) bool) []string {
	var parts []string
	start, previous := 0, rune(0)
	for i, r := range s {
		if i > 0 && boundary(previous, r) {
			parts, start = append(parts, s[start:i]), i
		}
		previous = r
	}
	return append(parts, s[start:])
}

func (s *Style) join(words []string) string {
	var b strings.Builder
	for i, word := range words {
		// RATE_2_5 must not read as RATE_25.
		if i > 0 && isDigit(word[0]) && isDigit(words[i-1][len(words[i-1])-1]) {
			b.WriteByte('_')
		}
		if spelling := s.words[strings.ToLower(word)]; spelling != "" {
			b.WriteString(title(spelling))
			continue
		}
		for _, part := range cutBetween(word, func(a, b rune) bool { return unicode.IsDigit(a) != unicode.IsDigit(b) }) {
			b.WriteString(title(cmp.Or(s.words[strings.ToLower(part)], part)))
		}
	}
	return b.String()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func title(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}
