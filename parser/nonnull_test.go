package parser_test

import (
	"fmt"
	"testing"
)

func TestNonNullAttribute(t *testing.T) {
	unit := parseSource(t, `
void none(char *a);
__attribute__((nonnull)) void all(char *a, int n, int b[]);
void listed(char *a, char *b, char *c) __attribute__((__nonnull__ (3, (1))));
void twice(char *a, char *b) __attribute__((nonnull(2)));
void twice(char *a, char *b) __attribute__((nonnull(1), nonnull(2)));
void faulty(int n, char *a) __attribute__((nonnull(1, 9)));
`)
	var got string
	for _, f := range unit.Functions {
		got += fmt.Sprintf("%s:%03b ", f.Name, f.NonNull)
	}
	if want := "none:000 all:101 listed:101 twice:011 faulty:000 "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
