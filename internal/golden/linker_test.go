package golden

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/internal/verify"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
}

// mainPrinting returns a program that prints an expression of the package lib.
func mainPrinting(expression string) string {
	return "package main\n\nimport (\n\t\"fmt\"\n\n\t\"example.com/bindings/lib\"\n)\n\nfunc main() { fmt.Print(" + expression + ") }\n"
}

// verbs.h has inline functions that call those of IBVERBS_1.8 and IBVERBS_1.11.
func TestVerbsProgramNeedsOnlyItsOwnVersion(t *testing.T) {
	testenv.SystemVerbs(t)
	readelf := testenv.Program(t, "readelf")
	dir := libraryModule(t, "verbs-version")
	generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{
		Name: "lib", Headers: []string{"infiniband/verbs.h"}, Prefixes: []string{"ibv"}, LDFlags: []string{"-libverbs"},
		Select: []string{"ibv_fork_init", "ibv_query_gid_ex", "__ibv_reg_mr"},
	}}})
	for function, want := range map[string]string{"ForkInit": "IBVERBS_1.1", "QueryGIDEx": "IBVERBS_1.11"} {
		writeFiles(t, dir, map[string]string{"main.go": mainPrinting("any(lib." + function + ")")})
		run(t, dir, nil, "go", "build", "-o", "program", ".")
		needed := regexp.MustCompile(`Name: (IBVERBS\S*)`).FindAllStringSubmatch(run(t, dir, nil, readelf, "--version-info", "program"), -1)
		if len(needed) != 1 || needed[0][1] != want {
			t.Errorf("a program with only %s needs %q, want %s", function, needed, want)
		}
	}
}

// Only the standard names are needed even if unused, not all that start alike.
func TestNamesLikeStandardOnesNeedNoLibrary(t *testing.T) {
	dir := libraryModule(t, "like-standard")
	writeFiles(t, dir, map[string]string{
		"lib.h": `int wclear(void), members(void), mbox(void), strip(void), stpos(void); extern const char *strnames[];
			static inline int clear_all(void) { return wclear() + strip(); }
			unsigned long strlen(const char *), strtoul(const char *, char **, int); int mblen(const char *, unsigned long);
			void *memccpy(void *, const void *, int, unsigned long); char *stpcpy(char *, const char *), *strtok_r(char *, const char *, char **);`,
		"main.go": mainPrinting(`lib.Strlen(&[]byte("four\x00")[0])`),
	})
	generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{Name: "lib", Headers: []string{"./lib.h"}}}})
	if got := run(t, dir, nil, "go", "run", "."); got != "4" {
		t.Errorf("got %s, want 4", got)
	}
}

func TestAnInlineMayComeToMakeOtherCalls(t *testing.T) {
	gcc := testenv.Program(t, "gcc")
	const header = `int one(void), two(void);
		static inline int first(void) { return one(); }
		static inline int second(void) { return two(); }`
	dir := libraryModule(t, "newer-inline")
	writeFiles(t, dir, map[string]string{
		"lib.h": header, "main.go": mainPrinting("lib.First()"),
		"lib.c.txt": "int one(void) { return 1; } int two(void) { return 2; }",
	})
	run(t, dir, nil, gcc, "-shared", "-fPIC", "-o", "libx.so", "-xc", "lib.c.txt")
	generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{Name: "lib", Headers: []string{"./lib.h"}, LDFlags: []string{"-L.", "-lx"}}}})
	writeFiles(t, dir, map[string]string{"lib.h": strings.Replace(header, "return one()", "return one() + two()", 1)})
	if got := run(t, dir, []string{"LD_LIBRARY_PATH=" + dir}, "go", "run", "."); got != "3" {
		t.Errorf("got %s, want 3", got)
	}
}

func TestVerifyUsesThePackagesDialect(t *testing.T) {
	cc := testenv.GCC16(t)
	dir := libraryModule(t, "dialect")
	writeFiles(t, dir, map[string]string{"lib.h": "enum { IS_C23 = __STDC_VERSION__ > 201710L };"})
	result := generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{Name: "lib", Headers: []string{"./lib.h"}}}})
	checkAgainstGCC(t, result.Packages[0], verify.Options{CC: cc})
}

func TestWholeArchive(t *testing.T) {
	gcc := testenv.Program(t, "gcc")
	dir := libraryModule(t, "whole-archive")
	writeFiles(t, dir, map[string]string{
		"lib.h": "extern int plugins;", "main.go": mainPrinting("*lib.Plugins()"),
		"core.txt":   "int plugins;",
		"plugin.txt": "extern int plugins; __attribute__((constructor)) static void start(void) { plugins++; }",
	})
	run(t, dir, nil, gcc, "-fPIC", "-c", "-xc", "core.txt", "plugin.txt")
	run(t, dir, nil, "ar", "rcs", "libx.a", "core.o", "plugin.o")
	result := generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{
		Name: "lib", Headers: []string{"./lib.h"}, LDFlags: []string{"-Wl,--whole-archive", "./libx.a", "-Wl,--no-whole-archive"},
	}}})
	const allow = "-Wl,--whole-archive|-Wl,--no-whole-archive"
	if len(result.Warnings) != 1 || !strings.HasSuffix(result.Warnings[0].Error(), "CGO_LDFLAGS_ALLOW='"+allow+"'") {
		t.Fatalf("got the warnings %v", result.Warnings)
	}
	if got := run(t, dir, []string{"CGO_LDFLAGS_ALLOW=" + allow}, "go", "run", "."); got != "1" {
		t.Errorf("%s plugins are linked, want 1", got)
	}
}
