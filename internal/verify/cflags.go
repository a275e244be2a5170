package verify

import (
	"context"
	"os"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

// cFlags returns the flags under which the C compiler sees the headers as the
// package's build does.
func cFlags(_ context.Context, _ cdecl.Target, pkg manifest.Package, includeDirs []string) ([]string, error) {
	var flags []string
	for _, dir := range includeDirs {
		flags = append(flags, "-I"+dir)
	}
	flags = append(flags, "-I"+pkg.Dir)
	for _, flag := range pkg.CFlags {
		flags = append(flags, strings.ReplaceAll(flag, "${SRCDIR}", pkg.Dir))
	}
	return append(flags, strings.Fields(os.Getenv("CGO_CFLAGS"))...), nil
}
