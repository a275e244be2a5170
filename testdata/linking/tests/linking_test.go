package tests

import (
	"debug/elf"
	"fmt"
	"os"
	"runtime"
	"testing"

	"example.com/bindings/archived"
	"example.com/bindings/edge"
	"example.com/bindings/loaded"
	"example.com/bindings/optional"
	"example.com/bindings/twin"
)

func want[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// panicOf returns what f panics with, as text.
func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestConstantsAreThoseOfGCC12(t *testing.T) {
	want(t, edge.Nowhere, ^uintptr(0))
	want(t, edge.Half+edge.Quarter, 0.75)
	want(t, edge.Gcc/100, 12)
	want(t, edge.Optimized, 1)
	want(t, edge.Pick(edge.Flag(256), 3, 4), 3)
}

func TestTwoPackagesWithCallbacks(t *testing.T) {
	double, triple := edge.NewStep(func(n int32) int32 { return 2 * n }), twin.NewStep(func(n int32) int32 { return 3 * n })
	defer double.Free()
	defer triple.Free()
	want(t, edge.Apply(double, 20), 41)
	want(t, twin.Apply(triple, 20), 61)
	want(t, edge.Swap(edge.Arg0{X: 1, Y: 2}), edge.Arg0{X: 2, Y: 1})
}

func TestSymbolVersions(t *testing.T) {
	want(t, edge.Edition(), 1)
	want(t, *edge.Year(), 1901)
	want(t, must(loaded.Edition()), 1)
	want(t, *must(loaded.Year()), 1901)
}

func TestEachThreadHasItsOwnVariable(t *testing.T) {
	enter := func(depth int32) {
		edge.Enter(depth)
		want(t, *edge.Depth(), depth)
		want(t, *must(loaded.Depth()), depth)
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	enter(1)
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		enter(2)
	}()
	<-done
}

func TestWeakSymbols(t *testing.T) {
	want(t, edge.AbsentWeakVariable(), nil)
	want(t, edge.HasWeak(), 0)
	want(t, panicOf(func() { edge.AbsentWeak() }), "edge.AbsentWeak: the library lacks the weak function edge_absent_weak")
	want(t, optional.Answer(), 42)
}

func TestInlineFunctions(t *testing.T) {
	values := [2]int32{8, 9}
	want(t, edge.Second(&values[0]), 9)
	want(t, twin.First(&values[0]), 8)
	want(t, edge.TwiceCount(), 42)
	want(t, edge.Doubled(4), 8)
	want(t, edge.MixWith(2), 4321)
	want(t, edge.IsNegate(edge.Negation()), 1)
	want(t, archived.AfterTen(), 11)
	want(t, archived.ReadBase(), 7)
}

// That the program links shows that the absent symbols are not needed either.
func TestUnusedInlineNeedsNoVersion(t *testing.T) {
	program := must(elf.Open(must(os.Executable())))
	defer program.Close()
	versions := map[string]bool{}
	for _, symbol := range must(program.ImportedSymbols()) {
		versions[symbol.Version] = true
	}
	want(t, versions["EDGE_1"], true)
	want(t, versions["EDGE_3"], false)
}
