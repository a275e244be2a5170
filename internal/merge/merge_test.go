package merge_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/merge"
)

// packageFor has a record of the given size, and declarations that use it in different ways.
func packageFor(arch string, size int64) *gobind.Package {
	pkg := &gobind.Package{Name: "p", Arches: []string{arch}}
	lock := &gobind.Named{Name: "Lock", Package: pkg, Record: &gobind.Record{Size: size, Align: 8}}
	pkg.Types = []*gobind.Named{lock, {Name: "ID", Package: pkg, Underlying: gobind.Integer(4, true)}}
	pkg.Constants = []*gobind.Constant{{Name: "Size", Int: big.NewInt(size)}, {Name: "One", Int: big.NewInt(1)}}
	pkg.Funcs = []*gobind.Func{
		{Name: "ByPointer", Args: []*gobind.Value{{Type: gobind.PointerTo(lock.Type())}}},
		{Name: "ByValue", Args: []*gobind.Value{{Type: lock.Type()}}},
		{Name: "Only_" + arch},
	}
	return pkg
}

func names(pkg *gobind.Package) string {
	var all []string
	for _, t := range pkg.Types {
		all = append(all, t.Name)
	}
	for _, c := range pkg.Constants {
		all = append(all, c.Name)
	}
	for _, f := range pkg.Funcs {
		all = append(all, f.Name)
	}
	return fmt.Sprint(pkg.Arches, all)
}

func TestOnlyWhatDiffersIsRepeated(t *testing.T) {
	amd64 := packageFor("amd64", 40)
	before := names(amd64)
	merged := merge.Targets([]*gobind.Package{amd64, packageFor("arm64", 48)})
	for pkg, want := range map[*gobind.Package]string{
		merged:            "[amd64 arm64] [ID One ByPointer]",
		merged.PerArch[0]: "[amd64] [Lock Size ByValue Only_amd64]",
		merged.PerArch[1]: "[arm64] [Lock Size ByValue Only_arm64]",
		amd64:             before,
	} {
		if got := names(pkg); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
