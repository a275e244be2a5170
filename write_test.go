package ucxgen_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
)

// generateInto returns two packages under out, in the order given, whose files
// depend on the header.
func generateInto(t *testing.T, out, header string, names ...string) *ucxgen.Result {
	t.Helper()
	file := filepath.Join(t.TempDir(), "x.h")
	if err := os.WriteFile(file, []byte(header), 0o666); err != nil {
		t.Fatal(err)
	}
	cfg := &config.Config{Out: out}
	for _, name := range names {
		cfg.Packages = append(cfg.Packages, &config.Package{Name: name, Headers: []string{file}})
	}
	result, err := ucxgen.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Every run succeeds, and the folders hold the whole output of one of them.
func TestRunsAtOnce(t *testing.T) {
	out := t.TempDir()
	results := []*ucxgen.Result{
		generateInto(t, out, "#define ONE 1\nstruct s { int a; };\n", "a", "b"),
		generateInto(t, out, "enum e { TWO };\nint f(void);\n", "b", "a"),
	}
	for range 20 {
		if err := os.RemoveAll(out); err != nil {
			t.Fatal(err)
		}
		var runs errgroup.Group
		for _, result := range slices.Repeat(results, 2) {
			runs.Go(func() error { _, err := result.Write(); return err })
			runs.Go(func() error { _, err := result.Check(); return err })
		}
		if err := runs.Wait(); err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(results, isAllThere) {
			t.Fatal("the folders mix the files of two runs")
		}
	}
}

func isAllThere(result *ucxgen.Result) bool {
	updates, err := result.Check()
	return err == nil && !slices.ContainsFunc(updates, func(u ucxgen.Update) bool {
		entries, _ := os.ReadDir(u.Package.Dir)
		return u.Stale() || len(entries) != len(u.Package.Files)
	})
}
