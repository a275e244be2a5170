package stages_test

import (
	"strings"
	"testing"
)

func TestStatusConstantsMustFit(t *testing.T) {
	const header = "typedef unsigned char status;\n#define NEGATIVE -1\n#define LARGE 256"
	for rule, want := range map[string]string{
		"ok = 'NEGATIVE'":     "5:1: NEGATIVE does not fit in status",
		"pending = ['LARGE']": "5:1: LARGE does not fit in status",
	} {
		if _, err := generate(t, header, "[[package.status]]\ntype = 'status'\n"+rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", rule, err, want)
		}
	}
}

// C would write past the end of whichever is shorter.
func TestBufferAndSliceCannotShareACount(t *testing.T) {
	const rule = "[[package.function]]\nmatch = 'f'\nbuffers = { text = { size = 8, count = 'n' } }\nslices = { ids = 'n' }"
	for _, header := range []string{"void f(char *text, int *ids, int n);", "void f(int *ids, char *text, int n);"} {
		if _, err := generate(t, header, rule); err == nil || !strings.Contains(err.Error(), "cannot be both the size of a buffer and") {
			t.Errorf("%s: got %v", header, err)
		}
	}
}
