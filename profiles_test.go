package ucxgen

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// A profile's rule may match nothing in one version of a library, so a
// misspelled one shows only by matching nothing in the oldest and the newest.
func TestProfileRulesMatch(t *testing.T) {
	for _, c := range []struct {
		profiles       []string
		oldest, newest func(testing.TB) testenv.Library
		system         string // what pkg-config must find, if the oldest is the system's
	}{
		{[]string{"ucp", "uct", "ucm"}, testenv.SystemUCX, testenv.UCX122, "ucx < 1.14"},
		{[]string{"verbs"}, testenv.SystemVerbs, testenv.Verbs65, "libibverbs < 1.14.45"},
		{[]string{"cuda"}, testenv.CUDA120, testenv.CUDA132, ""},
	} {
		t.Run(c.profiles[0], func(t *testing.T) {
			unmatchedInOldest := unmatchedRules(t, c.profiles, c.oldest(t))
			if c.system != "" && exec.CommandContext(t.Context(), testenv.Program(t, "pkg-config"), c.system).Run() != nil {
				testenv.Missing(t, c.system+", which some rules are for", testenv.Debian12)
			}
			for _, rule := range unmatchedRules(t, c.profiles, c.newest(t)) {
				if slices.Contains(unmatchedInOldest, rule) {
					t.Error(rule)
				}
			}
		})
	}
}

func unmatchedRules(t *testing.T, profiles []string, library testenv.Library) []string {
	t.Helper()
	cfg := &config.Config{Dir: t.TempDir(), Profiles: profiles, IncludeDirs: []string{library.IncludeDir}}
	if err := os.WriteFile(filepath.Join(cfg.Dir, "go.mod"), []byte("module example.com/bindings\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	jobs, err := newJobs(cfg)
	if err == nil {
		err = runJobs(jobs)
	}
	if err != nil {
		t.Fatal(err)
	}
	var unmatched []string
	for _, j := range jobs {
		for _, rule := range j.tasks[0].output.Unmatched {
			unmatched = append(unmatched, rule.Error())
		}
	}
	return unmatched
}
