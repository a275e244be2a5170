package stages_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
)

func TestFaultySettersAreReportedAtTheirLine(t *testing.T) {
	const header = "enum e { BIG = 1 << 9 }; struct s { char small; double real; int n; };"
	for setters, want := range map[string]string{
		"typo = ['e']":  `6:13: setters: no matching record has a member "typo"`,
		"n = ['typo']":  `6:13: unknown type "typo"`,
		"n = ['s']":     "6:13: struct s is not an enum",
		"real = ['e']":  "6:13: struct s.real is a C double, which cannot hold an enum",
		"small = ['e']": "6:13: struct s.small has 8 bits, so it cannot hold BIG",
	} {
		if _, err := generate(t, header, "[[package.record]]\nmatch = 's'\nsetters = { "+setters+" }"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", setters, err, want)
		}
	}
}

func TestTypedSetterYieldsToAHandWrittenMethod(t *testing.T) {
	cfg, err := config.Parse("ucxgen.toml", []byte("[[package]]\nname = 'x'\nheaders = ['x.h']\nrecord = [{ match = 's', setters = { n = ['e'] } }]"))
	if err != nil {
		t.Fatal(err)
	}
	cfg.Dir = t.TempDir()
	if err := os.CopyFS(cfg.Dir, fstest.MapFS{
		"x.h":       {Data: []byte("struct s { int n; }; enum e { A };")},
		"x/mine.go": {Data: []byte("package x\n\nfunc (s *S) SetE() {}\n")},
	}); err != nil {
		t.Fatal(err)
	}
	result, err := ucxgen.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	if d := result.Packages[0].Manifest.Decls[0]; d.Accessors[0].Go != "SetE_" || !slices.Contains(d.Rules, "the name SetE is taken") {
		t.Errorf("got %+v", d)
	}
}
