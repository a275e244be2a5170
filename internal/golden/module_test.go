package golden

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// module is a Go module that holds the packages of every case, and the tests that call them.
type module struct {
	dir     string
	results map[string]*ucxgen.Result // by case
}

var (
	modulesLock sync.Mutex
	modules     = map[string]*module{}
)

// moduleFor generates the module for a GOARCH, once. Its folder is the same on
// every run, because Go's build cache goes by the folder.
func moduleFor(t *testing.T, arch string) *module {
	t.Helper()
	modulesLock.Lock()
	defer modulesLock.Unlock()
	if modules[arch] != nil {
		return modules[arch]
	}
	root := testenv.Root(t)
	m := &module{dir: filepath.Join(root, ".deps", "golden", arch), results: map[string]*ucxgen.Result{}}
	must(t, os.RemoveAll(m.dir))
	for _, folder := range []string{"cases", "rules", "runtime"} {
		must(t, os.CopyFS(filepath.Join(m.dir, folder), os.DirFS(filepath.Join(root, "testdata", folder))))
	}
	must(t, os.WriteFile(filepath.Join(m.dir, "go.mod"), []byte("module example.com/golden\n\ngo 1.26\n"), 0o644))

	for _, header := range glob(t, m.dir, "cases/*.h") {
		pkg := &config.Package{Name: stem(header), Headers: []string{header}}
		m.generate(t, arch, pkg.Name, &config.Config{Packages: []*config.Package{pkg}})
	}
	for _, file := range glob(t, m.dir, "rules/*.toml") {
		cfg, err := config.Load(file)
		must(t, err)
		m.generate(t, arch, stem(file), cfg)
	}
	modules[arch] = m
	return m
}

func (m *module) generate(t *testing.T, arch, name string, cfg *config.Config) {
	t.Helper()
	cfg.Out, cfg.Targets = m.dir, []string{"linux/" + arch}
	m.results[name] = generate(t, cfg)
}

func generate(t *testing.T, cfg *config.Config) *ucxgen.Result {
	t.Helper()
	result, err := ucxgen.Generate(cfg)
	must(t, err)
	_, err = result.Write()
	must(t, err)
	return result
}

// run runs a program in dir, and fails the test if it fails or warns.
func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Env = dir, append(append(os.Environ(), "GOWORK=off", "CGO_ENABLED=1"), env...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%s%s", strings.Join(args, " "), err, &stdout, &stderr)
	}
	return stdout.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func glob(t *testing.T, dir, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no %s in %s: %v", pattern, dir, err)
	}
	return files
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }
