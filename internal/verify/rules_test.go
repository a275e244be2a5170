package verify_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/internal/verify"
)

// mustMatch verifies the package that some rules make of a header.
func mustMatch(t *testing.T, header, rules string) *verify.Result {
	t.Helper()
	testenv.Program(t, "gcc")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "x.h"), []byte(header), 0o644); err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Parse(filepath.Join(dir, config.FileName), []byte("[[package]]\nname = 'x'\nheaders = ['./x.h']\n"+rules))
	if err != nil {
		t.Fatal(err)
	}
	generated, err := ucxgen.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := generated.Write(); err != nil {
		t.Fatal(err)
	}
	result, err := verify.Package(t.Context(), generated.Packages[0].Dir, verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if result.Err() != nil {
		t.Error(result.Text())
	}
	return result
}

func TestUnexportedNamesAreCompared(t *testing.T) {
	result := mustMatch(t, "struct box { int size; unsigned bits : 3; };\n#define LIMIT 7\n#define HUGE (1.0 / 0)\n",
		"rename = { box = 'box', 'box.size' = 'size', 'box.bits' = 'bits', LIMIT = 'limit', HUGE = 'huge' }")
	if result.Types != 1 || result.Members != 2 || result.Constants != 2 {
		t.Error(result.Text())
	}
}

func TestTypesThatRulesGiveAreNoMismatch(t *testing.T) {
	mustMatch(t, `
		typedef _Bool ok_t;
		typedef ok_t fine;
		struct s { int a; _Bool b; ok_t c; fine d; unsigned e : 8; int f : 8; ok_t g : 1; long h; };`, `
		[[package.status]]
		type = 'ok_t'
		[[package.record]]
		match = 's'
		types = { a = 'uint32', b = 'uint8', e = 'int8', f = 'uint8', h = 'uint' }`)
}
