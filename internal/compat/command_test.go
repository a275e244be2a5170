package compat

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ucxgen/ucxgen/internal/testenv"
)

var built struct {
	sync.Mutex
	path string
}

// ucxgen returns the path of today's command, which it builds once. The path is
// the same on every run, so that the go command links only after a change.
func ucxgen(t *testing.T) string {
	t.Helper()
	built.Lock()
	defer built.Unlock()
	if built.path == "" {
		path := filepath.Join(testenv.Root(t), ".deps", "compat", "ucxgen")
		run(t, testenv.Root(t), nil, "go", "build", "-buildvcs=false", "-o", path, "./cmd/ucxgen")
		built.path = path
	}
	return built.path
}

func TestFlags(t *testing.T) {
	t.Parallel()
	forEachRelease(t, func(t *testing.T, r release) {
		r.report(t, "flags", lost(r.lines(t, "flags.txt"), listFlags(t)))
	})
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z-]+) +\S`)
	flagInHelp    = regexp.MustCompile(`(?m)^  (-[\w-]+)( ?)`)
)

// listFlags reads the commands and flags from the help, as "generate -out VALUE".
func listFlags(t *testing.T) []string {
	t.Helper()
	var lines []string
	for _, command := range commandInHelp.FindAllStringSubmatch(run(t, "", nil, ucxgen(t), "help"), -1) {
		lines = append(lines, command[1])
		for _, flag := range flagInHelp.FindAllStringSubmatch(run(t, "", nil, ucxgen(t), "help", command[1]), -1) {
			lines = append(lines, command[1]+" "+flag[1]+strings.Replace(flag[2], " ", " VALUE", 1))
		}
	}
	return lines
}

func TestExitCodes(t *testing.T) {
	t.Parallel()
	forEachRelease(t, func(t *testing.T, r release) {
		script := txtar.Parse(readFile(t, r.path("exits.txtar")))
		var differences []string
		for _, step := range replay(t, script) {
			if step.want != step.got {
				differences = append(differences, fmt.Sprintf("%s gives %s, not %s", step.command, step.got, step.want))
				t.Logf("%s:\n%s", step.command, step.stderr)
			}
		}
		r.report(t, "exits", differences)
	})
}

// step is a line of exits.txtar that has been run.
type step struct{ want, got, command, stderr string }

// replay runs the lines of a script in a folder that holds its files. A line is
// an exit code and a command, as in "2 ucxgen nonsense".
func replay(t *testing.T, script *txtar.Archive) []step {
	t.Helper()
	testenv.Program(t, "gcc") // for verify
	files, err := txtar.FS(script)
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))

	var steps []step
	for _, line := range contentLines(string(script.Comment)) {
		want, command, _ := strings.Cut(line, " ")
		args := append([]string{ucxgen(t)}, strings.Fields(command)[1:]...)
		got := try(t, dir, []string{"PKG_CONFIG_PATH=" + dir}, args...)
		steps = append(steps, step{want, fmt.Sprint(got.code), command, got.stderr})
	}
	return steps
}
