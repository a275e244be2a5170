package randc

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

func (g *generator) macro() {
	name := g.name("CONST")
	if g.oneIn(4) {
		g.printf("#define %s %s\n", name, g.float(2))
		return
	}
	g.printf("#define %s %s\n", name, g.integer(3, g.constants))
	g.constants = append(g.constants, name)
}

func (g *generator) function() {
	var params, names []string
	for i := range g.between(1, 3) {
		names = append(names, fmt.Sprintf("p%d", i))
		params = append(params, pick(g, integers...).spelling+" "+names[i])
	}
	g.printf("static inline %s %s(%s) { return %s; }\n", pick(g, integers...).spelling, g.name("fn"), strings.Join(params, ", "), g.integer(3, names))
}

// integer returns an expression of literals and the given operands, in a form
// that needs no further parentheses.
func (g *generator) integer(depth int, operands []string) string {
	if depth == 0 || g.oneIn(6) {
		if len(operands) > 0 && g.oneIn(2) {
			return pick(g, operands...)
		}
		return g.literal()
	}
	operand := func() string { return g.integer(depth-1, operands) }
	switch g.between(0, 9) {
	case 0:
		return fmt.Sprintf("(%s%s)", pick(g, "-", "~", "!", "+"), operand())
	case 1:
		return fmt.Sprintf("((%s)%s)", pick(g, integers...).spelling, operand())
	case 2:
		return fmt.Sprintf("(%s ? %s : %s)", operand(), operand(), operand())
	case 3:
		return fmt.Sprintf("(%s %s (%s & 31))", operand(), pick(g, "<<", ">>"), operand())
	case 4:
		// The divisor is neither 0 nor -1.
		return fmt.Sprintf("(%s %s ((%s | 2) & ~1))", operand(), pick(g, "/", "%"), operand())
	case 5:
		return fmt.Sprintf("(%s %s %s)", operand(), pick(g, "<", "<=", ">", ">=", "==", "!=", "&&", "||"), operand())
	default:
		return fmt.Sprintf("(%s %s %s)", operand(), pick(g, "+", "-", "*", "&", "|", "^"), operand())
	}
}

func (g *generator) literal() string {
	if g.oneIn(10) {
		return pick(g, `'a'`, `'\377'`, `'\n'`, `'ab'`, `L'\xffffffff'`, `u'\xffff'`)
	}
	edge := uint64(1) << pick(g, 7, 8, 15, 16, 31, 32, 63)
	n := pick(g, uint64(g.between(0, 40)), edge, edge-1, rapid.Uint64().Draw(g.t, "literal"))
	format := pick(g, "%d", "%#x", "%#o", "%#b")
	if n >= 1<<63 {
		format = "%#x" // in decimal it would be an __int128
	}
	return fmt.Sprintf(format, n) + pick(g, "", "", "", "u", "l", "UL", "ll", "ull")
}

// float returns a float or double expression that is never NaN.
func (g *generator) float(depth int) string {
	if depth == 0 || g.oneIn(4) {
		return fmt.Sprintf("%d.%de%d%s", g.between(1, 99), g.between(0, 255), g.between(-7, 7), pick(g, "", "f"))
	}
	switch g.between(0, 4) {
	case 0:
		return fmt.Sprintf("((%s)%s)", pick(g, "float", "double"), g.integer(1, g.constants))
	case 1:
		return fmt.Sprintf("((double)(%s / %d.L))", g.float(depth-1), g.between(1, 99))
	default:
		return fmt.Sprintf("(%s %s %s)", g.float(depth-1), pick(g, "+", "-", "*", "/"), g.float(0))
	}
}
