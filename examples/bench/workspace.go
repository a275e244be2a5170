package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/ucxgen/ucxgen/examples/bench/sample"
)

const (
	commandLimit = 10 * time.Minute
	cudaRelease  = "13.2"
)

// workspace is where the benchmarks build and run. Each of its funcs does its
// work once, when a benchmark first needs the result.
type workspace struct {
	ctx     context.Context
	root    string // the repository
	scratch string // removed after the run

	ucxgen, meter, calls, puregoCalls func() (path string, err error)
	toolkit                           func() (toolkit, error)
}

// toolkit is an installation of CUDA.
type toolkit struct{ home, header, stub string }

func newWorkspace(ctx context.Context, scratch string) (*workspace, error) {
	w := &workspace{ctx: ctx, scratch: scratch}
	root, err := w.output(command{args: []string{"go", "list", "-m", "-f", "{{.Dir}}", "github.com/ucxgen/ucxgen"}})
	w.root = root
	w.ucxgen = sync.OnceValues(func() (string, error) { return w.build(".", "./cmd/ucxgen") })
	w.meter = sync.OnceValues(func() (string, error) { return w.build("examples", "./bench/meter") })
	w.calls = sync.OnceValues(func() (string, error) { return w.buildCalls(false) })
	w.puregoCalls = sync.OnceValues(func() (string, error) { return w.buildCalls(true) })
	w.toolkit = sync.OnceValues(w.findToolkit)
	return w, err
}

// build compiles a program in one of the repository's modules, and returns its path.
func (w *workspace) build(module, pkg string) (string, error) {
	binary := filepath.Join(w.scratch, filepath.Base(pkg))
	_, err := w.output(command{dir: filepath.Join(w.root, module), args: []string{"go", "build", "-buildvcs=false", "-o", binary, pkg}})
	return binary, err
}

func (w *workspace) findToolkit() (toolkit, error) {
	home, err := w.output(command{args: []string{filepath.Join(w.root, "scripts", "cuda-home"), cudaRelease, "libcuda.so"}})
	if err != nil {
		return toolkit{}, err
	}
	header, headerErr := firstMatch(home, "include/cuda.h", "targets/*/include/cuda.h")
	stub, stubErr := firstMatch(home, "lib64/stubs/libcuda.so", "targets/*/lib/stubs/libcuda.so")
	return toolkit{home, header, stub}, errors.Join(headerErr, stubErr)
}

func firstMatch(dir string, patterns ...string) (string, error) {
	for _, pattern := range patterns {
		if matches, _ := filepath.Glob(filepath.Join(dir, pattern)); len(matches) > 0 {
			return matches[0], nil
		}
	}
	return "", fmt.Errorf("%s has no %s", dir, strings.Join(patterns, " or "))
}

// newModule returns a new folder that holds only a go.mod.
func (w *workspace) newModule() (string, error) {
	dir, err := os.MkdirTemp(w.scratch, "module")
	if err != nil {
		return "", err
	}
	return dir, writeModule(dir, "bench")
}

func writeModule(dir, path string) error {
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+path+"\n\ngo 1.26.0\n"), 0o644)
}

// command is a program with its arguments.
type command struct {
	args []string
	dir  string
	env  []string // added to this process's
}

// run runs c to its end. An interrupt or the time limit kills its children too.
func (w *workspace) run(c command) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(w.ctx, commandLimit)
	defer cancel()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &out, &errOut
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off"), c.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 5 * time.Second
	if err := cmd.Run(); err != nil {
		return "", "", fmt.Errorf("%s: %w\n%s%s", strings.Join(c.args, " "), err, &out, &errOut)
	}
	return strings.TrimSpace(out.String()), strings.TrimSpace(errOut.String()), nil
}

func (w *workspace) output(c command) (string, error) {
	stdout, _, err := w.run(c)
	return stdout, err
}

// usage runs c, and returns what it cost and what it printed.
func (w *workspace) usage(c command) (usage sample.Usage, printed string, err error) {
	meter, err := w.meter()
	if err != nil {
		return usage, "", err
	}
	c.args = append([]string{meter}, c.args...)
	report, printed, err := w.run(c)
	if err == nil {
		err = json.Unmarshal([]byte(report), &usage)
	}
	return usage, printed, err
}
