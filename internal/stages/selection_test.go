package stages_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen"
)

// goNames returns the Go names that the last package declares.
func goNames(result *ucxgen.Result) string {
	var names []string
	for _, d := range result.Packages[len(result.Packages)-1].Manifest.Decls {
		if d.Go != "" {
			names = append(names, d.Go)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestOnlyWhatIsNeededIsBound(t *testing.T) {
	const secret = "enum secret { ONE, TWO };\n#define LIMIT 4\n"
	for _, c := range []struct{ name, header, rules, want string }{
		{"an excluded enum", secret, "exclude = ['secret']", "Limit"},
		{"an excluded enum that is needed", secret + "void f(enum secret);", "exclude = ['secret', 'TWO']", "F Limit One Secret"},
		{"an excluded unnamed enum", "struct s { enum { ONE } e; };\n#define LIMIT 4", "exclude = ['s', 's.e']", "Limit"},
		{"an excluded enum that a rule made", "#define ONE 1\n#define LIMIT 4", "exclude = ['E']\n[[package.enum]]\nname = 'E'\nconstants = 'ONE'", "Limit"},
		{
			"the types of a function that needs the header",
			"#include <time.h>\nstatic inline int f(struct tm *t, void (*done)(void)) { return t->tm_sec; }\nvoid g(void);", "load = ['libx.so']", "G",
		},
	} {
		result, err := generate(t, c.header, c.rules)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := goNames(result); got != c.want {
			t.Errorf("%s: bound %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnExcludedBitGuardsNothing(t *testing.T) {
	d := declOf(t, "enum bit { BIT_A = 1, BIT_B = 2 }; struct s { unsigned mask; int a, b; };",
		"exclude = ['BIT_B']\n[[package.record]]\nmatch = 's'\nmasks = [{ member = 'mask', enum = 'bit' }]", "struct s")
	if a, b := d.Members[1], d.Members[2]; a.Set != "SetA" || b.Set != "" {
		t.Errorf("got %+v and %+v", a, b)
	}
}

// A package that loads its library can bind a macro only by computing it in Go.
func TestMacroIsComputedWithTheSignatureThatWins(t *testing.T) {
	const rules = `load = ['libx.so']
		function = [{ match = 'TWICE', signature = 'char (char v)' }, { match = 'TW*', signature = 'long (long v)' }]`
	if d := declOf(t, "#define TWICE(v) ((v) * 2)", rules, "TWICE"); d.GoType != "func(v int64) int64" {
		t.Errorf("got %+v", d)
	}
}
