package live_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// guest is the shell commands to run in one boot of the Soft-RoCE machine.
type guest struct{ jobs []*guestJob }

type guestJob struct {
	name, script string
	check        func(t *testing.T, output string) // may be nil
	output       string
}

func (g *guest) add(name, script string, check func(*testing.T, string)) *guestJob {
	job := &guestJob{name: name, script: script, check: check}
	g.jobs = append(g.jobs, job)
	return job
}

// run boots the guest, and then checks each job in a subtest.
func (g *guest) run(t *testing.T, runner string) {
	t.Helper()
	const (
		endOfJob  = "job ended with status "
		bootLimit = 8 * time.Minute
	)
	var script strings.Builder
	script.WriteString("ulimit -l unlimited\n") // registered memory counts as locked
	for _, job := range g.jobs {
		fmt.Fprintf(&script, "timeout 90 bash -c %s 2>&1; echo \"%s$?\"\n", shellQuote(job.script), endOfJob)
	}
	path := filepath.Join(t.TempDir(), "jobs.sh")
	if err := os.WriteFile(path, []byte(script.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	// The first run also downloads a kernel, which the script's own limit leaves out.
	machine := program{path: runner, limit: 2 * bootLimit}.with(fmt.Sprintf("SOFTROCE_TIMEOUT=%.0f", bootLimit.Seconds()))
	rest := machine.run(t, "bash", path)

	for _, job := range g.jobs {
		var status string
		job.output, rest, _ = strings.Cut(rest, endOfJob)
		status, rest, _ = strings.Cut(rest, "\n")
		t.Run(job.name, func(t *testing.T) {
			if status != "0" {
				t.Fatalf("exit status %q:\n%s", status, job.output)
			}
			if job.check != nil {
				job.check(t, job.output)
			}
		})
	}
}

func printing(texts ...string) func(*testing.T, string) {
	return func(t *testing.T, output string) {
		t.Helper()
		wantOutput(t, output, texts...)
	}
}

// shellCommand returns the command line that runs p, with its environment.
func shellCommand(p program, args ...string) string {
	words := slices.Concat([]string{"env"}, p.env, []string{p.path}, args)
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}

func shellQuote(word string) string {
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
