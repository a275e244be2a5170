package golden

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// TestFixedEnums is apart from the other cases because gcc 12 cannot compile its header.
func TestFixedEnums(t *testing.T) {
	clang, dir := testenv.Clang(t), libraryModule(t, "fixed-enums")
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "fixed_enums"))))
	generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{Name: "fixed", Headers: []string{"./fixed.h"}}}})
	run(t, dir, []string{"CC=" + strings.Join(clang, " ")}, "go", "test", "-count=1", ".", "./fixed")
}
