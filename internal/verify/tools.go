package verify

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

const hostTarget = runtime.GOOS + "/" + runtime.GOARCH

// tools build and run programs for one target.
type tools struct {
	target cdecl.Target
	cc     []string
	exec   []string
}

func findTools(m *manifest.Manifest, opts Options) (tools, error) {
	name := opts.Target
	if name == "" {
		name = hostTarget
		if len(m.Targets) > 0 && !slices.Contains(m.Targets, name) {
			name = m.Targets[0]
		}
	}
	target, err := cdecl.ParseTarget(name)
	if err != nil {
		return tools{}, err
	}
	if _, err := m.For(name); err != nil {
		return tools{}, err
	}

	t := tools{target: target, cc: opts.CC, exec: opts.Exec}
	if len(t.cc) == 0 {
		t.cc = []string{target.Triplet() + "-gcc"}
		if t.native() {
			t.cc = strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "gcc"))
		}
	}
	if len(t.exec) == 0 && !t.native() {
		machine, _, _ := strings.Cut(target.Triplet(), "-")
		t.exec = []string{"qemu-" + machine}
	}
	return t, t.checkInstalled()
}

func (t tools) native() bool { return string(t.target) == hostTarget }

func (t tools) checkInstalled() error {
	type need struct{ program, purpose string }
	needs := []need{{t.cc[0], "compile C for " + string(t.target)}, {"go", "compile the package"}}
	if len(t.exec) > 0 {
		needs = append(needs, need{t.exec[0], "run programs for " + string(t.target)})
	}
	for _, n := range needs {
		if _, err := exec.LookPath(n.program); err != nil {
			return fmt.Errorf("%s is needed to %s, and is not installed", n.program, n.purpose)
		}
	}
	return nil
}

// command returns a command with extra environment variables.
func command(ctx context.Context, argv []string, env ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), env...)
	return cmd
}

// commandError is a failed command and what it printed.
type commandError struct {
	what   string
	cause  error
	stderr string
}

func (e *commandError) Error() string {
	const maxLines = 20
	lines := strings.Split(strings.TrimSpace(e.stderr), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "...")
	}
	if lines[0] == "" {
		return fmt.Sprintf("%s: %v", e.what, e.cause)
	}
	return fmt.Sprintf("%s failed:\n%s", e.what, strings.Join(lines, "\n"))
}

func (e *commandError) Unwrap() error { return e.cause }

// output runs cmd, which does what, and returns its standard output.
func output(what string, cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, &commandError{what: what, cause: err, stderr: stderr.String()}
	}
	return stdout, nil
}
