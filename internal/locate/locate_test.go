package locate_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/locate"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func setEnv(t *testing.T, env map[string]string) {
	t.Helper()
	for _, name := range []string{"CGO_CPPFLAGS", "CGO_CFLAGS", "CPATH", "C_INCLUDE_PATH", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR", "PKG_CONFIG_SYSROOT_DIR"} {
		t.Setenv(name, "")
	}
	for name, value := range env {
		t.Setenv(name, value)
	}
}

func expectSearch(t *testing.T, request locate.Request, want *locate.Search) {
	t.Helper()
	got, err := locate.Headers(request)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSearchOrder(t *testing.T) {
	setEnv(t, map[string]string{
		"CGO_CPPFLAGS":    "-isystem /system -I /cpp -DA=env -DGONE -include first.h -Wp,-DP,-imacros,/second.h",
		"CGO_CFLAGS":      "-O2 '-I/c flags' -D B -UGONE -I/own",
		"CPATH":           "/cpath",
		"C_INCLUDE_PATH":  "/c_include",
		"PKG_CONFIG_PATH": writeFiles(t, map[string]string{"lib.pc": "Cflags: -I/pc -DPC=1 -includethird.h -include first.h\n"}),
		"LIB_HOME":        "/home",
		"LIB_UNSET":       "",
	})
	expectSearch(t, locate.Request{
		Target:      cdecl.LinuxARM64,
		IncludeDirs: []string{"/own"},
		Defines:     []string{"A=own"},
		PkgConfig:   []string{"--static", "lib", "absent"},
		SearchDirs:  []string{"$LIB_UNSET/include", "${LIB_HOME}/$ARCH-linux", "near"},
		Dir:         "/config",
	}, &locate.Search{
		IncludeDirs:      []string{"/own", "/cpp", "/c flags", "/pc", "/cpath", "/system", "/c_include", "/home/aarch64-linux", "/config/near"},
		Defines:          []string{"P", "B", "PC=1", "A=own"},
		Forced:           []string{"first.h", "/second.h", "third.h"},
		MissingPkgConfig: []string{"absent"},
	})
}

func TestAgreesWithPkgConfig(t *testing.T) {
	program := testenv.Program(t, "pkg-config")
	const fields = "Name: n\nDescription: d\nVersion: 2\n"
	setEnv(t, map[string]string{"PKG_CONFIG_LIBDIR": writeFiles(t, map[string]string{
		"top.pc": "# comment\nprefix = /opt/top\ninc=${prefix}/include\n" + fields +
			"Requires: left >= 1.0, right\nCflags: -I${inc} -I/usr/include \\\n -DTOP=1 # comment\n",
		"left.pc":   fields + "Requires.private: hidden = 2\nCFlags: -I\"/with space\" -I/back\\ slash\n",
		"right.pc":  fields + "Cflags: -I${pcfiledir}/include\r\n",
		"hidden.pc": fields + "Cflags: -DHIDDEN\n",
	})})
	out, err := exec.Command(program, "--cflags", "top").Output()
	if err != nil {
		t.Fatal(err)
	}
	args, err := locate.SplitShell(string(out))
	if err != nil {
		t.Fatal(err)
	}
	var want locate.CFlags
	if want.Add(args); len(want.IncludeDirs) != 4 {
		t.Fatalf("pkg-config printed %s", out)
	}
	expectSearch(t, locate.Request{PkgConfig: []string{"top"}}, &locate.Search{IncludeDirs: want.IncludeDirs, Defines: want.Defines})
}

func TestUnclosedQuote(t *testing.T) {
	setEnv(t, map[string]string{"CGO_CFLAGS": "'-I/a b"})
	if _, err := locate.Headers(locate.Request{}); err == nil || !strings.HasPrefix(err.Error(), "CGO_CFLAGS: ") {
		t.Errorf("got %v", err)
	}
}

func TestModule(t *testing.T) {
	root := writeFiles(t, map[string]string{"go.mod": "module example.com/app\n\ngo 1.26\n\ntool example.com/x/cmd/gen\n"})
	dir := filepath.Join(root, "not", "yet")
	module, err := locate.FindModule(dir)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := module.ImportPath(dir); got != "example.com/app/not/yet" || err != nil {
		t.Errorf("ImportPath = %q, %v", got, err)
	}
	if got, err := module.ImportPath(filepath.Join(root, "a b")); err == nil {
		t.Errorf("ImportPath = %q, which the go command refuses", got)
	}
	for name, want := range map[string]bool{"gen": true, "x": false} {
		if got, err := module.HasTool(name); got != want || err != nil {
			t.Errorf("HasTool(%q) = %v, %v", name, got, err)
		}
	}
	if _, err := locate.FindModule("/"); !errors.Is(err, locate.ErrNoModule) {
		t.Errorf("FindModule(/) gives %v", err)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(`-I"a b" 'c' d\ e`)
	f.Fuzz(func(t *testing.T, s string) {
		for _, split := range []func(string) ([]string, error){locate.SplitFlags, locate.SplitShell} {
			words, err := split(s)
			if !strings.ContainsAny(s, `"'\`) && (err != nil || len(words) != len(strings.Fields(s))) {
				t.Errorf("got %q, %v", words, err)
			}
		}
	})
}
