package compat

import (
	"archive/zip"
	"bytes"
	"flag"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/manifest"
)

var record = flag.String("record", "", "record the working tree as the baseline of the release with this `name`")

// TestRecord writes a new baseline, if -record asks for one.
func TestRecord(t *testing.T) {
	if *record == "" {
		return
	}
	r := release(filepath.Join("testdata", *record))
	must(t, os.Mkdir(string(r), 0o777)) // a baseline is never rewritten

	root, work := testenv.Root(t), t.TempDir()
	for _, folder := range []string{"cases", "rules"} {
		must(t, os.CopyFS(filepath.Join(work, folder), os.DirFS(filepath.Join(root, "testdata", folder))))
	}
	var api []string
	for _, m := range append(publicModules(t), generateCases(t, work)) {
		api = append(append(api, "module "+m.name), m.api(t, nil)...)
	}
	writeFile(t, r.path("api.txt"), strings.Join(api, "\n")+"\n")
	writeFile(t, r.path("flags.txt"), strings.Join(listFlags(t), "\n")+"\n")
	writeFile(t, r.path("exits.txtar"), string(readFile(t, "testdata/exits.txtar")))
	writeFile(t, r.path("files.zip"), zipFiles(t, filesToKeep(t, root, work)))
	writeFile(t, r.path("corrections.txt"), "# Where this release was wrong: lines from a failing test, each under a comment that says why.\n")
}

// filesToKeep maps each name in files.zip to the file that it is a copy of.
func filesToKeep(t *testing.T, root, work string) map[string]string {
	t.Helper()
	files := map[string]string{"examples/api/example_test.go": filepath.Join(root, "example_test.go")}
	for _, name := range strings.Split(run(t, root, nil, "git", "ls-files", "-z"), "\x00") {
		top, _, _ := strings.Cut(name, "/")
		switch dir := path.Dir(name); {
		case dir == "config/profiles":
			files["profiles/"+path.Base(name)] = filepath.Join(root, name)
		case dir == "testdata/cases" || dir == "testdata/rules":
			files[strings.TrimPrefix(name, "testdata/")] = filepath.Join(root, name)
		case top == "generated" && !strings.HasPrefix(path.Base(name), "ucxgen_"),
			// The tests and benchmarks among the examples use this module's internals.
			top == "examples" && dir != "examples" && dir != "examples/live" && !strings.HasPrefix(dir, "examples/bench"):
			files[name] = filepath.Join(root, name)
		}
	}
	for _, file := range glob(t, work, "bindings", "*", manifest.FileName) {
		files[strings.TrimPrefix(file, work+"/")] = file
	}
	return files
}

func zipFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		must(t, err)
		_, err = w.Write(readFile(t, files[name]))
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}
