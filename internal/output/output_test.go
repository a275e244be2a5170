package output

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/manifest"
)

const handWritten = "package p // mine\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// generated returns a package's files, in which version stands for the content.
func generated(t *testing.T, version int, names ...string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = fmt.Appendf(nil, "%s\n\n// %d\n", Marker, version)
	}
	var err error
	files[manifest.FileName], err = manifest.Encode(&manifest.Manifest{Format: manifest.Format, Package: "p", Files: names})
	must(t, err)
	return files
}

func write(dir string, files map[string][]byte) error {
	plan, err := NewPlan(dir, files)
	if err != nil {
		return err
	}
	return Apply([]*Plan{plan})
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func readFolder(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
	}
	return files
}

func expectFolder(t *testing.T, dir string, want map[string][]byte) {
	t.Helper()
	if diff := cmp.Diff(want, readFolder(t, dir)); diff != "" {
		t.Errorf("folder (-want +got):\n%s", diff)
	}
}

func TestPlanWritesNothing(t *testing.T) {
	dir := t.TempDir()
	old := generated(t, 1, "changed.go", "gone.c")
	must(t, write(dir, old))
	plan, err := NewPlan(dir, generated(t, 2, "changed.go", "new.go"))
	must(t, err)
	got := [][]string{plan.Missing, plan.Outdated, plan.Obsolete, plan.Previous.Files}
	want := [][]string{{"new.go"}, {"changed.go", manifest.FileName}, {"gone.c"}, {"changed.go", "gone.c"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	expectFolder(t, dir, old)
}

func TestUnchangedFileIsNotTouched(t *testing.T) {
	dir := t.TempDir()
	must(t, write(dir, generated(t, 1, "a.go")))
	before, err := os.Stat(filepath.Join(dir, "a.go"))
	must(t, err)
	must(t, write(dir, generated(t, 1, "a.go", "b.go")))
	after, err := os.Stat(filepath.Join(dir, "a.go"))
	must(t, err)
	if !os.SameFile(before, after) || !before.ModTime().Equal(after.ModTime()) {
		t.Error("a.go was written again")
	}
}

func TestOnlyOurFilesAreRemoved(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "p")
	must(t, write(dir, generated(t, 1, "a.go", "old.go")))
	put(t, dir, manifest.FileName, `{"format": 1, "package": "p", "files": ["a.go", "old.go", "mine.go", "../outside.go"]}`)
	put(t, dir, "mine.go", handWritten)
	put(t, dir, "copy.go", Marker)
	put(t, root, "outside.go", Marker)

	want := generated(t, 2, "a.go")
	must(t, write(dir, want))
	want["mine.go"], want["copy.go"] = []byte(handWritten), []byte(Marker)
	expectFolder(t, dir, want)
	_, err := os.Stat(filepath.Join(root, "outside.go"))
	must(t, err)
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct{ name, file, text, want string }{
		{"hand-written file that the manifest lists", "a.go", handWritten, "a.go: ucxgen did not write this file"},
		{"someone else's JSON", manifest.FileName, `{"name": "mine"}`, "ucxgen.json: ucxgen did not write this file"},
		{"someone else's JSON with a format", manifest.FileName, `{"format": "csv"}`, "ucxgen.json: ucxgen did not write this file"},
		{"newer manifest", manifest.FileName, `{"format": 99, "files": 3}`, "has format 99"},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			must(t, write(dir, generated(t, 1, "a.go", "b.go")))
			put(t, dir, test.file, test.text)
			before := readFolder(t, dir)
			if err := write(dir, generated(t, 2, "a.go", "c.go")); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %s", err, test.want)
			}
			expectFolder(t, dir, before)
		})
	}
}

func TestSymbolicLinkIsNotOurs(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "target", Marker)
	must(t, os.Symlink("target", filepath.Join(dir, "a.go")))
	if err := write(dir, generated(t, 1, "a.go")); err == nil {
		t.Error("the link was replaced")
	}
}

func TestDamageIsMended(t *testing.T) {
	for _, text := range []string{"", `{"format": 1, "pack`, "<<<<<<< HEAD\n{\"format\": 1,\n=======\n"} {
		dir := t.TempDir()
		must(t, write(dir, generated(t, 1, "a.go", "a_linux_arm64.go", "ucxgen_enums.go")))
		put(t, dir, manifest.FileName, text)
		put(t, dir, "a.go", "")
		want := generated(t, 2, "a.go")
		copies := []string{"mine.go", "ucxgen_mine.go", "ucxgen_enums copy.go", "ucxgen_enums_linux_riscv64.go"}
		for _, name := range copies {
			put(t, dir, name, Marker)
		}
		must(t, write(dir, want))
		for _, name := range copies {
			want[name] = []byte(Marker)
		}
		expectFolder(t, dir, want)
	}
}

func TestFailureChangesNoFolder(t *testing.T) {
	good, bad := t.TempDir(), filepath.Join(t.TempDir(), "bad")
	old := generated(t, 1, "a.go")
	must(t, write(good, old))
	var plans []*Plan
	for _, dir := range []string{good, bad} {
		plan, err := NewPlan(dir, generated(t, 2, "a.go"))
		must(t, err)
		plans = append(plans, plan)
	}
	must(t, os.WriteFile(bad, nil, 0o666))
	if err := Apply(plans); err == nil {
		t.Error("a file served as a folder")
	}
	expectFolder(t, good, old)
}

// A run is stopped after each of its steps in turn. The next one generates
// either the same files or others again.
func TestNextRunMendsAKilledOne(t *testing.T) {
	first, second := generated(t, 1, "a.go", "b.go"), generated(t, 2, "a.go", "c.go", "d.go")
	for _, next := range []map[string][]byte{first, second, generated(t, 3, "e.go")} {
		for done, total := 0, 0; done <= total; done++ {
			dir := t.TempDir()
			must(t, write(dir, first))
			plan, err := NewPlan(dir, second)
			must(t, err)
			must(t, plan.stage(stagedPrefix))
			steps := plan.steps(stagedPrefix)
			total = len(steps)
			for _, step := range steps[:done] {
				must(t, step())
			}

			for name, text := range readFolder(t, dir) {
				if !strings.HasPrefix(name, ".") && !slices.Equal(text, first[name]) && !slices.Equal(text, second[name]) {
					t.Errorf("after %d steps, %s is neither old nor new", done, name)
				}
			}
			must(t, write(dir, next))
			expectFolder(t, dir, next)
		}
	}
}
