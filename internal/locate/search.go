package locate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// Request is what a package says about where its headers are.
type Request struct {
	Target      cdecl.Target
	IncludeDirs []string
	Defines     []string
	PkgConfig   []string
	SearchDirs  []string // with their variables unexpanded
	Dir         string   // where relative SearchDirs start
}

// Search is where to look for headers before the system's folders, and with
// which macros to read them.
type Search struct {
	IncludeDirs []string
	Defines     []string
	Forced      []string // headers to read first, as gcc's -include names them

	MissingPkgConfig []string // packages with no .pc file
}

// Headers adds to a request what the environment and pkg-config say. Folders
// come in this order: the request's IncludeDirs, CGO_CPPFLAGS, CGO_CFLAGS,
// pkg-config, CPATH, -isystem flags, C_INCLUDE_PATH and SearchDirs.
func Headers(r Request) (*Search, error) {
	flags := CFlags{IncludeDirs: slices.Clone(r.IncludeDirs)}
	for _, variable := range []string{"CGO_CPPFLAGS", "CGO_CFLAGS"} {
		args, err := SplitFlags(os.Getenv(variable))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variable, err)
		}
		flags.Add(args)
	}

	pc := pkgConfig{dirs: PkgConfigDirs()}
	for _, name := range r.PkgConfig {
		if err := pc.add(name); err != nil {
			return nil, err
		}
	}
	flags.Add(pc.flags)
	for _, define := range r.Defines {
		flags.set("-D", define)
	}

	search := &Search{Defines: flags.Defines, Forced: flags.Forced, MissingPkgConfig: pc.missing}
	for _, dir := range slices.Concat(
		flags.IncludeDirs, filepath.SplitList(os.Getenv("CPATH")),
		flags.SystemDirs, filepath.SplitList(os.Getenv("C_INCLUDE_PATH")),
		r.ExpandSearchDirs(),
	) {
		if dir = filepath.Clean(dir); !slices.Contains(search.IncludeDirs, dir) {
			search.IncludeDirs = append(search.IncludeDirs, dir)
		}
	}
	return search, nil
}

// ExpandSearchDirs returns their paths, less those that use an unset variable.
func (r Request) ExpandSearchDirs() []string {
	var dirs []string
	for _, pattern := range r.SearchDirs {
		complete := true
		dir := os.Expand(pattern, func(name string) string {
			value := os.Getenv(name)
			if name == "ARCH" {
				value, _, _ = strings.Cut(r.Target.Triplet(), "-")
			}
			complete = complete && value != ""
			return value
		})
		if complete {
			dirs = append(dirs, Join(r.Dir, dir))
		}
	}
	return dirs
}

// Join returns path as seen from dir: itself if it is absolute.
func Join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
