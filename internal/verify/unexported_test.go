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

func TestUnexportedNamesAreCompared(t *testing.T) {
	testenv.Program(t, "gcc")
	dir := t.TempDir()
	const header = "struct box { int size; unsigned bits : 3; };\n#define LIMIT 7\n#define HUGE (1.0 / 0)\n"
	if err := os.WriteFile(filepath.Join(dir, "x.h"), []byte(header), 0o644); err != nil {
		t.Fatal(err)
	}
	names := map[string]string{"box": "box", "box.size": "size", "box.bits": "bits", "LIMIT": "limit", "HUGE": "huge"}
	generated, err := ucxgen.Generate(&config.Config{Dir: dir, Packages: []*config.Package{{Name: "x", Headers: []string{"./x.h"}, Rename: names}}})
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
	if result.Err() != nil || result.Types != 1 || result.Members != 2 || result.Constants != 2 {
		t.Error(result.Text())
	}
}
