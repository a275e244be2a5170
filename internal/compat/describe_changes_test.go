package compat

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

// TestDescribeTellsBreaksFromAdditions tests the guard itself.
func TestDescribeTellsBreaksFromAdditions(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int)", "func F(b int); func G()", false},
		{"func F(byte, any)", "type B = uint8; func F(B, interface{})", false},
		{"type T struct{ A int }", "type T struct{ A, B int }; func (T) M()", false},
		{"type T int; func (T) M(T)", "type T = U; type U int; func (U) M(U)", false},
		{"type I interface{ m() }", "type I interface{ m(); N() }", false},
		{"func F()", "", true},
		{"func F(int)", "func F(int32)", true},
		{"func F(...int)", "func F([]int)", true},
		{"func F()", "func F() error", true},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"const C = 1", "const C = 2", true},
		{"const C = 1", "const C int = 1", true},
		{"const C int = 1", "var C int = 1", true},
		{"type T uint8", "type T uint32", true},
		{"type T = uint8", "type T uint8", true},
		{"type T int; type U int", "type T int; type U = T", true},
		{"type T struct{ A [2]int }", "type T struct{ A [3]int }", true},
		{"type T struct{ A int }", "type T struct{ A int; b []int }", true},
		{"type T struct{ A int `toml:\"a\"` }", "type T struct{ A int `toml:\"b\"` }", true},
		{"type T int; func (T) M()", "type T int; func (*T) M()", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type I interface{ m() }; type T int; func (T) m()", "type I interface{ m() }; type T int", true},
	} {
		released := describeSource(t, c.before, nil)
		if missing := lost(released, describeSource(t, c.after, released)); len(missing) > 0 != c.breaks {
			t.Errorf("from %q to %q: got %q, want a break: %t", c.before, c.after, missing, c.breaks)
		}
	}
}

func describeSource(t *testing.T, source string, released []string) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p;"+source, 0)
	must(t, err)
	pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", files, []*ast.File{file}, nil)
	must(t, err)
	return describe([]*types.Package{pkg}, released)
}
