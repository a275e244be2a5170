package compat

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// release is the folder of one release's baseline.
type release string

func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Helper()
	for _, file := range glob(t, "testdata/*/api.txt") {
		dir := filepath.Dir(file)
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, release(dir)) })
	}
}

func (r release) path(name string) string { return filepath.Join(string(r), name) }

// lines returns the lines of one of the release's files, less blanks and comments.
func (r release) lines(t *testing.T, name string) []string {
	t.Helper()
	return contentLines(string(readFile(t, r.path(name))))
}

// unpack returns a new folder that holds the release's files.
func (r release) unpack(t *testing.T) string {
	t.Helper()
	data := readFile(t, r.path("files.zip"))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, archive))
	return dir
}

// report fails the test for each of a check's differences that is not listed as a
// correction, and for each correction that is no longer needed.
func (r release) report(t *testing.T, check string, differences []string) {
	t.Helper()
	var corrections, broken []string
	for _, line := range r.lines(t, "corrections.txt") {
		if correction, ok := strings.CutPrefix(line, check+": "); ok {
			corrections = append(corrections, correction)
			if !slices.Contains(differences, correction) {
				t.Errorf("%s lists a difference that is gone:\n%s", r.path("corrections.txt"), line)
			}
		}
	}
	for _, difference := range differences {
		if !slices.Contains(corrections, difference) {
			broken = append(broken, check+": "+difference)
		}
	}
	if len(broken) > 0 {
		t.Errorf("this breaks the release. Only if the release was wrong, copy the line to %s, under the reason:\n%s",
			r.path("corrections.txt"), strings.Join(broken, "\n"))
	}
}

// lost returns the released lines that today's lack.
func lost(released, today []string) []string {
	kept := map[string]bool{}
	for _, line := range today {
		kept[line] = true
	}
	var missing []string
	for _, line := range released {
		if !kept[line] {
			missing = append(missing, "lost "+line)
		}
	}
	return missing
}

func contentLines(text string) []string {
	return slices.DeleteFunc(strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), func(line string) bool {
		return line == "" || line[0] == '#'
	})
}

// outcome is what a program did.
type outcome struct {
	code           int
	stdout, stderr string
}

func try(t *testing.T, dir string, env []string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	command.Env = append(append(command.Environ(), "GOWORK=off"), env...)
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(t, err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run returns the standard output of a program that must succeed.
func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	got := try(t, dir, env, args...)
	if got.code != 0 {
		t.Fatalf("%s exits %d:\n%s%s", strings.Join(args, " "), got.code, got.stdout, got.stderr)
	}
	return got.stdout
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func glob(t *testing.T, pattern ...string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(pattern...))
	if err != nil || len(files) == 0 {
		t.Fatalf("nothing matches %s: %v", filepath.Join(pattern...), err)
	}
	return files
}

func readFile(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	return data
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(file), 0o777))
	must(t, os.WriteFile(file, []byte(text), 0o666))
}
