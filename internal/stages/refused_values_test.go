package stages_test

import (
	"strings"
	"testing"
)

func TestFaultyRefusedValuesAreReported(t *testing.T) {
	for refusal, want := range map[string]string{
		"param = 'typo', value = '1'": `6:11: refuse: nothing that the rule matches has a parameter "typo"`,
		"param = 'n', value = 'TYPO'": `6:11: "TYPO" is neither a number nor an integer constant`,
		"param = 'n', value = '-1'":   "6:11: n of f cannot be -1",
		"param = 'p', value = '0'":    "6:11: p of f is not an integer that Go passes",
	} {
		rules := "[[package.function]]\nmatch = 'f'\nrefuse = [{ " + refusal + ", because = 'so' }]"
		if _, err := generate(t, "int f(unsigned n, void *p);", rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", refusal, err, want)
		}
	}
}
