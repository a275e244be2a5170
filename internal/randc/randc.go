// Package randc makes random C headers for property tests. Each is valid for
// gcc 12 on every supported target, though it may draw warnings.
package randc

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// Header generates the text of a header that includes no other. It holds enums,
// typedefs, records, macros that are constant expressions, and static inline
// functions that return one integer expression of their parameters. Signed
// arithmetic in those may overflow, so compile with -fwrapv to compare results.
//
// Every name at file scope starts with prefix, so headers with different
// prefixes can share a translation unit.
func Header(prefix string) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		g := &generator{t: t, prefix: prefix, types: builtinTypes()}
		declarations := []func(){g.record, g.record, g.record, g.enum, g.typedef, g.macro, g.function}
		for range g.between(1, 24) {
			pick(g, declarations...)()
		}
		return g.out.String()
	})
}

type generator struct {
	t      *rapid.T
	prefix string
	out    strings.Builder
	serial int

	types     []ctype
	constants []string // integer expressions that a later one may use
}

// ctype is a type that can be spelled before a name.
type ctype struct {
	spelling string
	bits     int  // the widest bit-field that it surely allows; 0 if none
	noArray  bool // its alignment may exceed its size
}

var integers = []ctype{
	{spelling: "int", bits: 32}, {spelling: "unsigned", bits: 32},
	{spelling: "char", bits: 8}, {spelling: "signed char", bits: 8}, {spelling: "unsigned char", bits: 8},
	{spelling: "short", bits: 16}, {spelling: "unsigned short", bits: 16},
	{spelling: "long", bits: 64}, {spelling: "unsigned long", bits: 64},
	{spelling: "long long", bits: 64}, {spelling: "unsigned long long", bits: 64},
	{spelling: "_Bool", bits: 1},
}

func builtinTypes() []ctype {
	return append([]ctype{
		{spelling: "float"}, {spelling: "double"}, {spelling: "long double"}, {spelling: "float _Complex"},
		{spelling: "__int128", bits: 128}, {spelling: "__typeof__(void *)"}, {spelling: "__typeof__(int (*)(void))"},
	}, integers...)
}

// between draws evenly. rapid's own ranges favour their ends, which makes dull headers.
func (g *generator) between(low, high int) int {
	n := 0
	for range 8 {
		n *= 2
		if rapid.Bool().Draw(g.t, "bit") {
			n++
		}
	}
	return low + n*(high-low+1)/256
}

func (g *generator) oneIn(n int) bool { return g.between(1, n) == n }

func pick[T any](g *generator, choices ...T) T { return choices[g.between(0, len(choices)-1)] }

func (g *generator) name(stem string) string {
	g.serial++
	return fmt.Sprintf("%s%s%d", g.prefix, stem, g.serial)
}

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.out, format, args...) }
