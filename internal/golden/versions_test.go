package golden

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/diff"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/internal/verify"
)

// demoModule returns a copy of testdata/versions, with the header of version N in the folder vN.
func demoModule(t *testing.T, name string) string {
	t.Helper()
	dir := libraryModule(t, name)
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "versions"))))
	must(t, os.Mkdir(filepath.Join(dir, "source"), 0o755))
	for _, file := range []string{"demo.h", "demo.c"} { // which the go command would take for the program's
		must(t, os.Rename(filepath.Join(dir, file), filepath.Join(dir, "source", file)))
	}
	for minor := 1; minor <= 4; minor++ {
		writeDemoHeader(t, dir, minor, "", "")
	}
	return dir
}

// writeDemoHeader writes one version's header with an edit, and returns its folder.
func writeDemoHeader(t *testing.T, dir string, minor int, from, to string) string {
	t.Helper()
	folder := filepath.Join(dir, fmt.Sprint("v", minor))
	text := fmt.Sprintf("#define DEMO_MINOR %d\n", minor) + edited(t, filepath.Join(dir, "source", "demo.h"), from, to)
	must(t, os.MkdirAll(folder, 0o755))
	writeFiles(t, folder, map[string]string{"demo.h": text})
	return folder
}

func edited(t *testing.T, file, from, to string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	if !strings.Contains(string(text), from) {
		t.Fatalf("%s does not have %q", file, from)
	}
	return strings.Replace(string(text), from, to, 1)
}

func loadDemo(t *testing.T, dir string) *config.Config {
	t.Helper()
	cfg, err := config.Load(filepath.Join(dir, "ucxgen.toml"))
	must(t, err)
	cfg.Targets = []string{"linux/" + runtime.GOARCH}
	return cfg
}

// TestOnePackageOnEveryVersion builds with each version's header, and runs on each version's library.
func TestOnePackageOnEveryVersion(t *testing.T) {
	testenv.Program(t, "gcc")
	dir := demoModule(t, "versions")
	result := generate(t, loadDemo(t, dir))
	folder := func(minor int) string { return filepath.Join(dir, fmt.Sprint("v", minor)) }
	for minor := 1; minor <= 4; minor++ {
		run(t, dir, nil, "gcc", "-shared", "-fPIC", "-I", folder(minor), "-o", filepath.Join(folder(minor), "libdemo.so"), "source/demo.c")
	}
	const (
		only1 = "atLeast2=no width=5 height=no depth=no inPadding=no twice=no fourTimes=no product=no retired=9 "
		all   = "atLeast2=yes width=5 height=5 depth=5 "
	)
	for headers, byLibrary := range map[int]map[int]string{
		1: {
			1: only1 + "rename=1 queue=6 scale=2 noColor=1 one=DEMO_NO_COLOR name=early ",
			2: "atLeast2=yes width=5 height=no depth=no inPadding=no twice=8 fourTimes=no product=6 retired=9 " +
				"rename=no queue=no scale=2 noColor=no one=DEMO_NO_COLOR name=no ",
			3: all + "inPadding=no twice=8 fourTimes=no product=6 retired=no rename=no queue=no scale=2 noColor=3 one=DEMO_GREEN name=third ",
			4: all + "inPadding=no twice=8 fourTimes=no product=6 retired=no rename=no queue=no scale=2 noColor=no one=DEMO_NO_COLOR name=no ",
		},
		2: {
			1: only1 + "rename=no queue=no scale=2 noColor=1 one=DEMO_NO_COLOR name=early ",
			2: "atLeast2=yes width=5 height=5 depth=no inPadding=no twice=8 fourTimes=16 product=6 retired=9 " +
				"rename=1 queue=6 scale=2 noColor=2 one=DEMO_GREEN name=early ",
		},
		3: {
			1: only1 + "rename=no queue=no scale=3 noColor=1 one=DEMO_NO_COLOR name=early ",
			3: all + "inPadding=yes twice=8 fourTimes=16 product=6 retired=no rename=no queue=no scale=3 noColor=3 one=DEMO_GREEN name=third ",
		},
	} {
		checkClean(t, result, "-I", folder(headers))
		run(t, dir, []string{"CGO_CFLAGS=-O2 -I" + folder(headers), "CGO_LDFLAGS=-L" + folder(headers)}, "go", "build", "-buildvcs=false", "-o", "program")
		for library, want := range byLibrary {
			if got := run(t, dir, []string{"LD_LIBRARY_PATH=" + folder(library)}, "./program"); got != want {
				t.Errorf("with the headers of %d and the library of %d:\n got %s\nwant %s", headers, library, got, want)
			}
		}
	}
	for _, minor := range []int{1, 3} {
		if compared := checkAgainstGCC(t, result.Packages[0], verify.Options{IncludeDirs: []string{folder(minor)}}); compared.Members < 6 {
			t.Errorf("too little was compared: %s", compared.Text())
		}
	}
}

func TestAnUnsafeVersionFailsTheBuild(t *testing.T) {
	testenv.Program(t, "gcc")
	dir := demoModule(t, "unsafe-versions")
	generate(t, loadDemo(t, dir))
	for _, c := range []struct {
		minor          int
		from, to, want string
	}{
		{4, "", "", ""},
		{4, "DEMO_BLUE,", "DEMO_BLUE, DEMO_CYAN,", ""},
		{4, "int taken;", "short halves[2];", ""},
		{4, "void *items;", "void *items[3];", ""},
		{2, "	unsigned long mask;\n	long width;", "	long width;\n	unsigned long mask;", "struct demo_params differs"},
		{4, "long depth;", "long depth, beyond;", "struct demo_params differs"},
		{4, "long depth;", "int depth;", "struct demo_params differs"},
		{2, "long height;", "long other;", "height"},
		{4, "short in_padding;", "short before, in_padding;", "struct demo_info differs"},
		{4, "int x, y;", "int x, y, z;", "struct demo_fixed differs"},
		{2, "double a, b;", "double b, a;", "struct demo_pair differs"},
		{4, "int used;", "short before, used;", "struct demo_spare differs"},
		{4, "DEMO_LIMIT 10", "DEMO_LIMIT 11", "DEMO_LIMIT differs"},
		{2, "HEIGHT = 1 << 1", "HEIGHT = 1 << 2", "DEMO_FIELD_HEIGHT differs"},
		{2, "int demo_twice(int n)", "int demo_twice(long n)", "demo_twice differs"},
		{2, "int demo_retired(void)", "int demo_retired(int)", "demo_retired differs"},
		{4, "*point, unsigned mode", "*point, long mode", "demo_sum differs"},
	} {
		folder := writeDemoHeader(t, dir, c.minor, c.from, c.to)
		output, err := exec.CommandContext(t.Context(), "gcc", "-fsyntax-only", "-I", folder, filepath.Join(dir, "demo", "ucxgen_shims.c")).CombinedOutput()
		if (err == nil) != (c.want == "") || !strings.Contains(string(output), c.want) {
			t.Errorf("version %d with %q: want %q, got %v\n%s", c.minor, c.to, c.want, err, output)
		}
	}
}

func TestAnUnsafeDifferenceFailsGeneration(t *testing.T) {
	dir := demoModule(t, "unsafe-range")
	original := edited(t, filepath.Join(dir, "ucxgen.toml"), "", "")
	for _, c := range []struct {
		config, newest [2]string
		want           string
	}{
		{config: [2]string{`"demo_params", `, ""}, want: "struct demo_params differs between the oldest and the newest headers: it grows from 16 to 32 bytes"},
		{config: [2]string{`, "demo_info"`, ""}, want: "it gains the member in_padding"},
		{config: [2]string{`reserved =`, "#"}, want: "it loses the member spare"},
		{config: [2]string{`"demo_queue", `, ""}, want: "it loses the member length"},
		{config: [2]string{`, "demo_rename"`, ""}, want: "demo_rename differs"},
		{config: [2]string{`reserved = "demo_spare.spare"` + "\nunstable = [", `unstable = ["demo_spare", `}, want: "do not tell the versions apart"},
		{config: [2]string{`["v3"]`, `["$UCXGEN_UNSET/v3"]`}, want: "ucxgen.toml:5:31: there is no folder for the newest headers"},
		{config: [2]string{`["v3"]`, `["v9"]`}, want: "header demo.h not found in"},
		{config: [2]string{`["v1"], newest = ["v3"]`, `["v3"], newest = ["v1"]`}, want: "the newest headers are of version 7.1, and the oldest of 7.3"},
		{config: [2]string{`"DEMO_MAJOR"`, `"DEMO_MAYOR"`}, want: "do not define the version macro DEMO_MAYOR"},
		{config: [2]string{`"demo_get_version"`, `"demo_sum"`}, want: "demo_sum must take two or three pointers to int"},
		{config: [2]string{`"demo_info"`, `"demo_info", "demo_inof"`}, want: `ucxgen.toml:10:38: grows: "demo_inof" matches no`},
		{config: [2]string{"ldflags", "load"}, want: "loads its library"},
		{newest: [2]string{"int x, y;", "int y, x;"}, want: "its member x moves"},
		{newest: [2]string{"int x, y;", "float x, y;"}, want: "its member x changes its type"},
		{newest: [2]string{"	long width;", "	long first, width;"}, want: "its member width moves"},
		{newest: [2]string{"WIDTH = 1 << 0", "WIDTH = 1 << 5"}, want: "DEMO_FIELD_WIDTH differs"},
		{newest: [2]string{"DEMO_BLUE,", "DEMO_BLUE = 1l << 40,"}, want: "enum demo_color differs"},
		{newest: [2]string{"DEMO_LIMIT 10", "DEMO_LIMIT demo_sum(0, 0)"}, want: "DEMO_LIMIT differs"},
	} {
		writeFiles(t, dir, map[string]string{"ucxgen.toml": strings.Replace(original, c.config[0], c.config[1], 1)})
		writeDemoHeader(t, dir, 3, c.newest[0], c.newest[1])
		if _, err := ucxgen.Generate(loadDemo(t, dir)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q %q: want %q, got %v", c.config, c.newest, c.want, err)
		}
	}
}

func TestTheFoldersOfARangeStayOutOfTheOutput(t *testing.T) {
	dir := demoModule(t, "moved-range")
	generate(t, loadDemo(t, dir))
	must(t, os.Rename(filepath.Join(dir, "v3"), filepath.Join(dir, "elsewhere")))
	t.Setenv("DEMO_NEWEST", filepath.Join(dir, "elsewhere"))
	cfg := loadDemo(t, dir)
	cfg.Packages[0].Versions.Newest = []string{"$DEMO_NEWEST"}
	result, err := ucxgen.Generate(cfg)
	must(t, err)
	updates, err := result.Check()
	must(t, err)
	if updates[0].Stale() {
		t.Errorf("the output changed: %v", updates[0].Outdated)
	}
}

// TestGeneratedRefusesAMovedMember alters a real header, at each end of its range.
func TestGeneratedRefusesAMovedMember(t *testing.T) {
	testenv.Program(t, "gcc")
	for _, c := range []struct {
		pkg, header, member, want string
		libraries                 []func(testing.TB) testenv.Library
	}{
		{"ucp", "ucp/api/ucp.h", "uint32_t       op_attr_mask;", "ucp_request_param_t", []func(testing.TB) testenv.Library{testenv.SystemUCX, testenv.UCX122}},
		{"verbs", "infiniband/verbs.h", "int			gid_tbl_len;", "struct ibv_port_attr", []func(testing.TB) testenv.Library{testenv.SystemVerbs, testenv.Verbs65}},
	} {
		for _, find := range c.libraries {
			library, altered := find(t), t.TempDir()
			header := filepath.Join(altered, c.header)
			must(t, os.CopyFS(filepath.Dir(header), os.DirFS(filepath.Dir(filepath.Join(library.IncludeDir, c.header)))))
			compile := []string{"-fsyntax-only", "-I", altered, "-I", library.IncludeDir, filepath.Join(testenv.Root(t), "generated", c.pkg, "ucxgen_shims.c")}
			run(t, "", nil, append([]string{"gcc", "-Wall"}, compile...)...)

			must(t, os.WriteFile(header, []byte(edited(t, header, c.member, "int inserted; "+c.member)), 0o644))
			output, err := exec.CommandContext(t.Context(), "gcc", compile...).CombinedOutput()
			if want := c.want + " differs in the installed headers"; err == nil || !strings.Contains(string(output), want) {
				t.Errorf("%s: want %q, got %v\n%s", library.IncludeDir, want, err, output)
			}
		}
	}
}

func TestAnImporterOfOneVersionStaysStrict(t *testing.T) {
	testenv.Program(t, "gcc")
	dir := demoModule(t, "strict-importer")
	writeFiles(t, dir, map[string]string{"top.h": "#include <demo.h>\nint top_paint(struct demo_queue *queue, enum demo_color color);\n"})
	cfg := loadDemo(t, dir)
	cfg.Packages = append(cfg.Packages, &config.Package{
		Name: "top", Headers: []string{"top.h"}, Scope: []string{"top.h"}, SearchDirs: []string{"v1"}, Imports: []string{"demo"},
	})
	top := generate(t, cfg).Packages[1]
	if want := "func Paint(queue *demo.Queue, color demo.Color)"; !strings.Contains(string(top.Files["ucxgen_calls.go"]), want) {
		t.Errorf("package top does not have %s", want)
	}
	run(t, dir, nil, "gcc", "-fsyntax-only", "-Iv1", "top/ucxgen_shims.c")
	folder := writeDemoHeader(t, dir, 1, "char items[60];", "char items[64];")
	output, err := exec.CommandContext(t.Context(), "gcc", "-fsyntax-only", "-I", folder, filepath.Join(top.Dir, "ucxgen_shims.c")).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "struct demo_queue differs") {
		t.Errorf("another layout of the imported record gives %v\n%s", err, output)
	}
}

func TestTakingOnARangeBreaksNothing(t *testing.T) {
	dir := demoModule(t, "new-range")
	cfg := loadDemo(t, dir)
	ranged := generate(t, cfg).Packages[0]
	cfg.Packages[0].Versions, cfg.Packages[0].SearchDirs = nil, []string{"v1"}
	cfg.Packages[0].Functions = cfg.Packages[0].Functions[:1] // the other names a type of the newest
	strict := generate(t, cfg).Packages[0]
	changes := diff.Compare(strict.Manifest, ranged.Manifest).Changes
	if len(changes) == 0 || slices.ContainsFunc(changes, func(c diff.Change) bool { return c.Breaking }) {
		t.Errorf("got %+v", changes)
	}
}
