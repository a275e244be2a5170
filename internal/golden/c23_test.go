package golden

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/internal/testenv"
)

func TestC23(t *testing.T) {
	const program = `package main

import (
	"fmt"
	"unsafe"

	c "example.com/bindings/bound"
)

func main() {
	r := c.LibReading{Size: c.LibHigh}
	fmt.Println(c.LibIsHigh(&r), c.LibIsHigh(nil), c.LibAsk(-1, c.LibYes) == c.LibYes, c.LibPure(200) == c.LibYes)
	fmt.Println(unsafe.Sizeof(r.Size), unsafe.Sizeof(r.Later), len(r.Bytes), c.LibDeeper, c.LibNegative, c.LibOn, c.LibText)
}
`
	env := []string{"CC=" + strings.Join(testenv.GCC16(t), " ")}
	header, err := os.ReadFile(filepath.Join(testenv.Root(t), "testdata", "c23", "c23.h"))
	must(t, err)
	dir := libraryModule(t, "c23")
	generate(t, headerConfig(t, dir, runtime.GOARCH, string(header)))
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o644))
	if got, want := run(t, dir, env, "go", "run", "."), "true false true true\n1 2 1000 1002 -1 true é\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
