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
