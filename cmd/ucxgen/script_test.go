package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ucxgen/ucxgen/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ucxgen": main})
}

// TestScript runs testdata/script/*.txtar. Scripts have testscript's commands,
// and ucxgen, go and exits.
func TestScript(t *testing.T) {
	testenv.Program(t, "gcc")
	testscript.Run(t, scriptParams(t, "../../testdata/script"))
}

func scriptParams(t *testing.T, dir string) testscript.Params {
	t.Helper()
	params := testscript.Params{
		Dir:                dir,
		UpdateScripts:      *update,
		RequireUniqueNames: true,
		Cmds:               map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition:          condition,
	}
	if err := gotooltest.Setup(&params); err != nil {
		t.Fatal(err)
	}
	return params
}

// condition adds [ci], under which a script must not stop for a missing tool.
func condition(name string) (bool, error) {
	if name != "ci" {
		return false, errors.New("unknown condition " + name)
	}
	return os.Getenv("CI") == "true", nil
}

// exits runs a program and checks its exit code: "exits 2 ucxgen nonsense".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARGUMENT...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code is %d, want %s", code, args[0])
	}
}
