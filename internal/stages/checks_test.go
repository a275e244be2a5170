package stages_test

import (
	"strings"
	"testing"
)

func TestFaultyChecksAndOutcomesAreReported(t *testing.T) {
	const header = `
		enum mode { MODE_A, MODE_B, MODE_C, MODE_D };
		struct s { int n; double real; char *text; struct s *next; };
		typedef unsigned char (*small)(void);
		typedef void (*silent)(void);
		int f(int n, void *p, double real, struct s *s, int *out);`
	const (
		function = "[[package.function]]\nmatch = 'f'\n"
		record   = "[[package.record]]\nmatch = 's'\n"
		enum     = "[[package.enum]]\nmatch = 'mode'\n"
		callback = "[[package.callback]]\nmatch = "
	)
	for _, c := range []struct{ rules, want string }{
		{function + "nonnull = ['real']", "6:12: real of f is a C double, which cannot be NULL"},
		{function + "out = ['out']\nskip_null = ['out']", "7:14: out of f is not a pointer, a handle or a slice that Go passes"},
		{function + "inspect = [{ path = 'p', count = 'typo' }]", `6:14: inspect: nothing that the rule matches has all of ["p" "typo"]`},
		{function + "inspect = [{ type = 's' }]", `inspect: nothing that the rule matches has all of [""]`},
		{function + "inspect = [{ path = 'n' }]", "6:14: the path to inspect in f must be a pointer"},
		{function + "inspect = [{ path = 'p' }]", "6:14: p of f points to nothing that holds a pointer"},
		{function + "inspect = [{ path = 'p', type = 'void' }]", "6:14: void has no size"},
		{function + "inspect = [{ path = 's', count = 's.real' }]", "6:14: s.real of f is not an integer"},
		{function + "inspect = [{ path = 's', when = { n = 'TYPO' } }]", `6:14: "TYPO" is neither a number nor an integer constant`},
		{record + "inspect = [{ path = 'n' }]", "6:14: struct s.n holds no pointer"},
		{record + "inspect = [{ path = 'next.text' }]", "6:14: struct s has no member next.text"},
		{record + "inspect = [{ path = 'next', when = { n = '0x100000000' } }]", "6:14: n of struct s cannot be 0x100000000"},
		{function + "codes = { -2 = '5' }", "6:11: f returns no error number"},
		{function + "error = 'value-code'\ncodes = { 2 = '5' }", "7:11: f does not fail with 2"},
		{function + "error = 'code'\ncodes = { -2 = '0' }", "7:11: 0 is not an error number"},
		{callback + "'small'\non_panic = '256'", "6:1: small cannot return 256"},
		{callback + "'silent'\non_panic = '1'", "6:1: silent returns nothing"},
		{callback + "'small'\non_panic_when = { n = '1' }", "6:1: on_panic_when needs on_panic"},
		{callback + "'small'\non_panic = '1'\non_panic_when = { n = '1' }", "7:1: n of small is not an integer"},
		{enum + "choice = 'MODE_*'", "6:1: enum mode is not a set of flags"},
		{enum + "flags = true\nchoice = 'MODE_B'", "7:1: a choice of enum mode needs two values"},
		{enum + "flags = true\nchoice = ['MODE_A', 'MODE_B']\n" + enum + "choice = ['MODE_C', 'MODE_D']", "10:1: two choices of enum mode share bits"},
		{enum + "flags = true\nchoice = ['MODE_*', 'TYPO']", `"TYPO" matches no constant of enum mode`},
	} {
		if _, err := generate(t, header, c.rules); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", c.rules, err, c.want)
		}
	}
}
