package ucxgen

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/bug"
)

func TestAPanicInOneTaskLeavesNoOtherWaiting(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the second parse waits for the first
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module example.com/m\n", "c.h": "int f(void);"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	jobs, err := newJobs(&config.Config{Dir: dir, Packages: []*config.Package{
		{Name: "base", Headers: []string{"./c.h"}},
		{Name: "user", Headers: []string{"./c.h"}, Imports: []string{"base"}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	jobs[0].config = nil
	err = runJobs(jobs)
	if fault, ok := errors.AsType[*bug.Error](err); !ok || !strings.Contains(fault.Stack, "(*task).run") {
		t.Errorf("got %v", err)
	}
}
