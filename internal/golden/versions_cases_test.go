package golden

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// TestEveryCaseMayComeOrGo puts each hard case in a range whose other end is an
// empty header, so that every kind of declaration is one that a version lacks.
func TestEveryCaseMayComeOrGo(t *testing.T) {
	testenv.Program(t, "gcc")
	dir, testdata := libraryModule(t, "come-or-go"), filepath.Join(testenv.Root(t), "testdata")
	empty, full := []string{filepath.Join(dir, "empty")}, []string{filepath.Join(testdata, "cases"), filepath.Join(testdata, "rules")}
	must(t, os.Mkdir(empty[0], 0o755))

	var packages []*config.Package
	for _, header := range glob(t, testdata, "cases/*.h") {
		packages = append(packages, &config.Package{Name: stem(header), Headers: []string{filepath.Base(header)}})
	}
	for _, file := range glob(t, testdata, "rules/*.toml") {
		cfg, err := config.Load(file)
		must(t, err)
		if p := cfg.Packages[0]; len(cfg.Packages) == 1 && len(p.Load)+len(p.Extra) == 0 && len(p.Headers) == 1 {
			packages = append(packages, p)
		}
	}
	var sources []string
	files := token.NewFileSet()
	checker := types.Config{FakeImportC: true, Importer: importer.Default()}
	for _, p := range packages {
		p.Headers[0] = filepath.Base(p.Headers[0])
		writeFiles(t, empty[0], map[string]string{p.Headers[0]: ""})
		for out, ends := range map[string]*config.Versions{"comes": {Oldest: empty, Newest: full}, "goes": {Oldest: full, Newest: empty}} {
			p.Versions = ends
			pkg := generate(t, &config.Config{Dir: dir, Out: out, Targets: []string{"linux/" + runtime.GOARCH}, Packages: []*config.Package{p}}).Packages[0]
			sources = append(sources, filepath.Join(pkg.Dir, "ucxgen_shims.c"))
			var syntax []*ast.File
			for _, name := range glob(t, pkg.Dir, "*.go") {
				file, err := parser.ParseFile(files, name, nil, 0)
				must(t, err)
				syntax = append(syntax, file)
			}
			if _, err := checker.Check(pkg.ImportPath, files, syntax, nil); err != nil {
				t.Error(err)
			}
		}
	}
	gcc := []string{"gcc", "-w", "-O2", "-fsyntax-only", "-I"}
	run(t, dir, nil, slices.Concat(gcc, []string{full[0], "-I", full[1]}, sources)...)
	run(t, dir, nil, slices.Concat(gcc, empty, sources)...)
}
