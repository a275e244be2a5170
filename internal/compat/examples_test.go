package compat

import (
	"path/filepath"
	"testing"

	"github.com/ucxgen/ucxgen/internal/testenv"
)

// TestExamplesBuild compiles and links a release's programs against generated/,
// and runs its example of the Go API.
func TestExamplesBuild(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "gcc")
	testenv.Program(t, "pkg-config")
	testenv.SystemUCX(t)
	testenv.SystemVerbs(t)
	root := testenv.Root(t)
	forEachRelease(t, func(t *testing.T, r release) {
		dir := filepath.Join(r.unpack(t), "examples")
		writeFile(t, filepath.Join(dir, "go.mod"), "module github.com/ucxgen/ucxgen/examples\n\ngo 1.26.0\n")
		env := []string{"GOWORK=" + filepath.Join(dir, "go.work"), "CGO_ENABLED=1"}
		run(t, dir, env, "go", "work", "init", ".", root, filepath.Join(root, "generated"))

		build := []string{filepath.Join(root, "scripts", "with-libraries"), "go", "build", "-buildvcs=false", "-ldflags=-s", "./..."}
		run(t, dir, env, append(build, glob(t, dir, "*", "testdata", "*")...)...)
		run(t, dir, env, "go", "test", "-vet=off", "./api")
	})
}
