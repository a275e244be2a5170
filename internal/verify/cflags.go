package verify

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/locate"
	"github.com/ucxgen/ucxgen/manifest"
)

// cFlags returns the flags under which the C compiler finds the headers as the
// generator did. includeDirs come before all of those.
func cFlags(target cdecl.Target, pkg manifest.Package, includeDirs []string) ([]string, error) {
	var args []string
	for _, flag := range pkg.CFlags {
		args = append(args, strings.ReplaceAll(flag, "${SRCDIR}", pkg.Dir))
	}
	var own locate.CFlags
	own.Add(args)
	search, err := locate.Headers(locate.Request{
		Target:      target,
		IncludeDirs: slices.Concat(includeDirs, own.IncludeDirs, own.SystemDirs),
		Defines:     own.Defines,
		PkgConfig:   pkg.PkgConfig,
		SearchDirs:  pkg.SearchDirs,
	})
	if err != nil {
		return nil, err
	}

	flags := dialectFlags(pkg.Dir)
	for _, dir := range search.IncludeDirs {
		flags = append(flags, "-I"+dir)
	}
	for _, define := range search.Defines {
		flags = append(flags, "-D"+define)
	}
	for _, header := range search.Forced {
		flags = append(flags, "-include", header)
	}
	return flags, nil
}

// cIncludes returns pkg's includes as a file in any other folder must spell them.
func cIncludes(pkg manifest.Package) []string {
	includes := slices.Clone(pkg.Includes)
	for i, include := range includes {
		if path := strings.Trim(include, `"`); path != include && !filepath.IsAbs(path) {
			includes[i] = `"` + pkg.Dir + "/" + path + `"`
		}
	}
	return includes
}
