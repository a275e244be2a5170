package stages_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
)

const namesHeader = `
	typedef enum { DONE = 1, BUSY } status;
	struct box { union { int a; long b; }; char c; };
	status start(unsigned short n, struct box *box);
	void setup(void);`

func TestNamesThatWouldBreakThePackageAreRefused(t *testing.T) {
	const status = "\n[[package.status]]\ntype = 'status'\nok = 'DONE'"
	for rules, want := range map[string]string{
		"rename.start = 'init'":               "4:8: start cannot be called init: Go keeps that name",
		"rename.start = 'len'":                "4:8: start cannot be called len: the package needs Go's own len",
		"rename.box = 'fmt'":                  "4:8: struct box cannot be called fmt: the package imports one",
		"rename.box = 'r'":                    "", // no method's body names the type
		"rename.BUSY = 'ucxgenEnum'":          "4:8: BUSY cannot be called ucxgenEnum: the name is taken",
		"rename.DONE = 'v'" + status:          "4:8: DONE cannot be called v: a parameter or variable", // v == v
		"rename.start = '_Ctype_int'":         "4:8: start cannot be called _Ctype_int: cgo needs",
		"rename.'box.c' = 'raw0'":             "4:8: struct box.c cannot be called raw0: the name is taken",
		"[[package.handle]]\nname = 'uint16'": "5:1: uint16 cannot be called uint16",

		"[[package.function]]\nmatch = 'start'\nname = 'nil'": "6:1: start cannot be called nil",

		// These have worked since the first release.
		"rename = { start = 'close', setup = 'init', box = 'new', BUSY = 'delete', DONE = 'print' }": "",
		"rename = { start = 'main', setup = 'clear', box = 'text', 'box.a' = 'len', DONE = 'v' }":    "",
	} {
		_, err := generate(t, namesHeader, rules)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", rules, err, want)
		}
	}
}

func TestParametersDoNotHideTypes(t *testing.T) {
	const want = "func(modeArg mode) mode"
	if d := declOf(t, "enum mode { A }; enum mode f(enum mode mode);", "rename.mode = 'mode'", "f"); d.GoType != want {
		t.Errorf("got %s, want %s", d.GoType, want)
	}
}

func TestNamesAcrossPackages(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module m\n",
		"base.h": "enum mode { A }; enum other { B };",
		"top.h":  "#include \"base.h\"\nunion u { enum mode m; };",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ name, rules, want string }{
		{"base", "rename.mode = 'mode'", "4:8: enum mode cannot be called mode: package top uses it"},
		{"base", "rename.other = 'other'", "M() base.Mode"},
		{"main", "", "2:1: package top cannot import a package called main"},
		{"documentation", "", `2:1: "documentation" is not a valid name`},
		{"r", "", "M() ucxgenPackage_r.Mode"}, // r is the receiver
	} {
		cfg, err := config.Parse(filepath.Join(dir, "ucxgen.toml"), []byte("[[package]]\nname = '"+c.name+"'\nheaders = ['./base.h']\n"+c.rules+
			"\n[[package]]\nname = 'top'\nheaders = ['./top.h']\nscope = ['top.h']\nimports = ['"+c.name+"']"))
		var result *ucxgen.Result
		if err == nil {
			result, err = ucxgen.Generate(cfg)
		}
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = string(result.Packages[1].Files["ucxgen_types.go"])
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("package %s with %q\ngot:  %s\nwant: %s", c.name, c.rules, got, c.want)
		}
	}
}
