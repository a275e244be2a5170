package parser_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ucxgen/ucxgen/cdecl"
)

// ladder returns n lines of format, in which %[1]d is the line's number and
// %[2]d the one before.
func ladder(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i+1, i)
	}
	return b.String()
}

// allocated returns the unit, and the bytes that it took: unlike time, a measure
// of work that does not depend on the machine's load.
func allocated(t *testing.T, source string) (*cdecl.Unit, uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	unit := parseSource(t, source)
	runtime.ReadMemStats(&after)
	return unit, after.TotalAlloc - before.TotalAlloc
}

func TestChainsOfMacrosTakeLinearWork(t *testing.T) {
	const prelude = "#define ADD(a, b) ((a) + (b))\n#define LONG(n) n##L\nenum { SELF = 1 };\n#define SELF SELF\nint next(void);\n#define M0 0\n"
	for link, want := range map[string]string{
		"(M%[2]d + 1)":       "int 2000",
		"(M%[2]d + absent)":  "is not a constant expression: absent is not declared",
		"(M%[2]d + next())":  "has no constant value: it calls next",
		"M%[2]d":             "int 0",
		"ADD(M%[2]d, SELF)":  "int 2000",
		"(M%[2]d + LONG(2))": "long 4000",
	} {
		_, small := allocated(t, prelude+ladder(500, "#define M%[1]d "+link))
		unit, large := allocated(t, prelude+ladder(2000, "#define M%[1]d "+link))
		if got := showMacro(last(unit.Macros)); got != want || large > 5*small {
			t.Errorf("%s: got %s, want %s; 4 times the links take %.1f times the work", link, got, want, float64(large)/float64(small))
		}
	}
}

func TestAChainWithoutParenthesesIsWorkedOutOnce(t *testing.T) {
	_, enclosed := allocated(t, "#define M0 0\n"+ladder(800, "#define M%d (M%d + 1)"))
	unit, bare := allocated(t, "#define M0 0\n"+ladder(800, "#define M%d M%d + 1"))
	if got := showMacro(last(unit.Macros)); got != "int 800" || bare > 10*enclosed {
		t.Errorf("got %s, with %.1f times the work of a chain in parentheses", got, float64(bare)/float64(enclosed))
	}
}

func TestChainsWithoutParenthesesAgreeWithGCC(t *testing.T) {
	source := "#define M0 1\n" + ladder(40, "#define M%d M%d + 2")
	operators := strings.Fields("* / % + - << >> < == & ^ | && ||")
	for i, a := range operators {
		source += fmt.Sprintf("#define A%[1]d M40 %[2]s 3\n#define SAME%[1]d A%[1]d\n#define AFTER%[1]d 2 * A%[1]d\n#define IF%[1]d A%[1]d ? 4 : 5\n#define ELSE%[1]d IF%[1]d + 1\n", i, a)
		for j, b := range operators {
			if a != "<<" || b != "<<" {
				source += fmt.Sprintf("#define B%[1]d_%[2]d SAME%[1]d %[3]s 2\n", i, j, b)
			}
		}
	}
	forEachTarget(t, func(t *testing.T, j judge) {
		options := j.options(t, source)
		unit := mustParse(t, options)
		checkNothingSkipped(t, unit)
		j.agree(t, options, unit)
	})
}

func TestTheEndOfAChainKnowsItsStart(t *testing.T) {
	m := last(parseSource(t, "extern int table[];\n#define M0 table\n"+ladder(100, "#define M%d (M%d + 1)")).Macros)
	if got, uses := showOperand(m.Operand), symbolsOf(m.Uses.External()); got != "int *, at table+400" || !slices.Equal(uses, []string{"table"}) {
		t.Errorf("got %s, which uses %q", got, uses)
	}
}

func TestMacrosBeyondTheLimitsAreSkipped(t *testing.T) {
	const alone, together = "takes more than 1000000 steps", "other macros have used up"
	for name, test := range map[string]struct{ source, want string }{
		"exponential":    {doubling(" 1", " (@ + @)"), alone},
		"doubled string": {doubling("(x) #x", "(x) @(@(x))"), together},
		"aliases":        {`#define M0 "` + strings.Repeat("x", 1<<20) + "\"\n" + ladder(2000, "#define M%d M%d"), together},
		"a bare chain":   {"#define M0 0\n" + ladder(1000, "#define M%d 1 + M%d"), together},
		"a long ladder":  {"#define M0(m) m(0)\n" + ladder(3000, "#define M%[1]d(m) M%[2]d(m) m(%[1]d)"), together},
		"a short ladder": {"#define M0(m) m(0)\n" + ladder(256, "#define M%[1]d(m) M%[2]d(m) m(%[1]d)"), "is a function-like macro with no signature"},
		"parentheses":    {"#define M " + strings.Repeat("(", 2000) + "1" + strings.Repeat(")", 2000) + "\n", "nested more than 1000 deep"},
	} {
		unit, bytes := allocated(t, test.source+"#define AFTER (3 + 4)")
		if got := unit.Macros[len(unit.Macros)-2].Reason; !strings.Contains(got, test.want) || bytes > 1<<30 {
			t.Errorf("%s: the last macro %s; allocated %d MiB", name, got, bytes>>20)
		}
		if got := showMacro(last(unit.Macros)); got != "int 7" {
			t.Errorf("after %s: got %s", name, got)
		}
	}
}

func TestPragmaWarningDeprecatesAMacro(t *testing.T) {
	for _, m := range parseSource(t, "#define OLD _Pragma(\"GCC warning \\\"use NEW\\\"\") 1\n#define OLDER OLD").Macros {
		if m.Deprecation != "use NEW" || showMacro(m) != "int 1" {
			t.Errorf("%s is %s, deprecated with %q", m.Name, showMacro(m), m.Deprecation)
		}
	}
}

// Macros that call, paste and stringify one another at random, cycles included.
// Each is made a string, so that gcc judges every token of its expansion.
func TestRandomMacrosExpandAsInGCC(t *testing.T) {
	useQuickDefaults(t)
	const prelude = `
#define STR(...) #__VA_ARGS__
#define SHOW(...) STR(__VA_ARGS__)
#define CAT(a, b) a##b
#define APPLY(f, args) f args
#define EMPTY
#define LONG (1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 + 17)
`
	words := strings.Fields("A B C D F G H x x 1 + EMPTY LONG CAT(A,) CAT(,F) STR APPLY(G,LONG)")
	var text func(t *rapid.T, depth int, extra ...string) string
	text = func(t *rapid.T, depth int, extra ...string) (s string) {
		for range rapid.IntRange(0, 4).Draw(t, "length") {
			s += " " + rapid.SampledFrom(append(extra, words...)).Draw(t, "word")
			if depth > 0 && rapid.IntRange(0, 2).Draw(t, "call") == 0 {
				s += " ( " + text(t, depth-1, extra...) + " )"
			}
		}
		return s
	}
	forEachTarget(t, func(t *testing.T, j judge) {
		if j.target != hostTarget(t) {
			return
		}
		rapid.Check(t, func(t *rapid.T) {
			source := prelude
			for _, name := range []string{"A", "B", "C", "D"} {
				source += "#define " + name + " " + text(t, 2) + "\n"
			}
			source += "#define F(x) " + text(t, 2, "#x") + "\n#define G(x) " + text(t, 2) + "\n"
			source += "#define H(x, ...) " + text(t, 2, "__VA_ARGS__", "__VA_OPT__(x)", "STR(x,##__VA_ARGS__)") + "\n"
			for i := range 12 {
				source += fmt.Sprintf("#define S%d SHOW(%s)\n", i, text(t, 2, "H(A,B)"))
			}
			t.Log(source)
			options := j.options(t, source)
			unit := mustParse(t, options)
			// gcc crashes on comparing very long strings.
			unit.Macros = slices.DeleteFunc(unit.Macros, func(m *cdecl.Macro) bool { return m.Value != nil && len(m.Value.String) > 4096 })
			j.agree(t, options, unit)
		})
	})
}
