package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// recorder is a test that notes how it was ended.
type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Skip(args ...any)  { r.end("skip: ", args) }
func (r *recorder) Fatal(args ...any) { r.end("fail: ", args) }

func (r *recorder) end(how string, args []any) {
	r.outcome = how + fmt.Sprint(args...)
	runtime.Goexit()
}

func outcome(t *testing.T, test func(testing.TB)) string {
	r := &recorder{TB: t, outcome: "pass"}
	done := make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	return r.outcome
}

func TestMissingProgramSkipsExceptInCI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const message = "missing program qemu-aarch64: run `make setup`, or install Debian's qemu-user"
	for ci, want := range map[string]string{"": "skip: " + message, "true": "fail: " + message} {
		t.Setenv("CI", ci)
		if got := outcome(t, func(tb testing.TB) { lookPath(tb, "qemu-aarch64") }); got != want {
			t.Errorf("with CI=%s: got %q, want %q", ci, got, want)
		}
	}
}

// A test that skips by itself would do so with CI=true too.
func TestOnlyAGPUSkipsATest(t *testing.T) {
	skipping := regexp.MustCompile(`(?m)^.*\.Skip\w*\(.*|^(\[.*\] )?skip\b.*`)
	tree := os.DirFS(Root(t))
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".git" && entry.IsDir(), name == ".deps" && entry.IsDir():
			return fs.SkipDir
		case !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(name, ".txtar"), strings.HasSuffix(name, "cuda_test.go"):
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		for _, line := range skipping.FindAllString(string(text), -1) {
			if !strings.Contains(line, "GPU") {
				t.Errorf("%s: use testenv.Missing instead of: %s", name, strings.TrimSpace(line))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRootOutlastsChdir(t *testing.T) {
	t.Chdir(t.TempDir())
	if !exists(filepath.Join(Root(t), "Makefile")) {
		t.Errorf("%s is not the repository", Root(t))
	}
}

func TestCUDAHomeIsUsedOnlyIfItFits(t *testing.T) {
	home := t.TempDir()
	for name, text := range map[string]string{"include/cuda.h": "#define CUDA_VERSION 99010\n", "lib64/stubs/libcuda.so": ""} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("CUDA_HOME", home)

	want := Library{Prefix: home, IncludeDir: filepath.Join(home, "include"), LibDir: filepath.Join(home, "lib64", "stubs")}
	var got Library
	if outcome(t, func(tb testing.TB) { got = cudaToolkit(tb, "99.1", "99010") }); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for name, test := range map[string]func(testing.TB){
		"another version":  func(tb testing.TB) { cudaToolkit(tb, "99.2", "99020") },
		"a missing header": func(tb testing.TB) { cudaToolkit(tb, "99.1", "99010", "nvml.h") },
	} {
		if got := outcome(t, test); !strings.Contains(got, "missing CUDA 99.") {
			t.Errorf("with %s: got %q", name, got)
		}
	}
}
