// Package cgoflags spells the paths in a generated package's #cgo and #include
// lines, so that the package still builds when its module moves.
package cgoflags

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/internal/locate"
)

const srcdir = "${SRCDIR}"

// Paths says where a package is. Its folders are absolute.
type Paths struct {
	Base    string // where relative paths start
	Package string
	Root    string // of the tree that moves with the package: its module
}

// Path spells a path for a #cgo line: from ${SRCDIR} if it moves with the
// package, and otherwise in full.
func (p Paths) Path(path string) string {
	if strings.HasPrefix(path, srcdir) {
		return path
	}
	switch path = p.fromPackage(path); {
	case path == ".":
		return srcdir
	case filepath.IsAbs(path):
		return path
	}
	return srcdir + "/" + path
}

// LinkerFlags spells the paths in flags: -L folders, archives and objects.
func (p Paths) LinkerFlags(flags []string) []string {
	spelled := slices.Clone(flags)
	for i, flag := range flags {
		dir, isDirFlag := strings.CutPrefix(flag, "-L")
		isFile := !strings.HasPrefix(flag, "-") && slices.Contains([]string{".a", ".o", ".so"}, filepath.Ext(flag))
		switch {
		case isDirFlag && dir != "":
			spelled[i] = "-L" + p.Path(dir)
		case isFile, i > 0 && flags[i-1] == "-L":
			spelled[i] = p.Path(flag)
		}
	}
	return spelled
}

// IncludeFile returns what follows #include for the header at path.
func (p Paths) IncludeFile(path string) (string, error) {
	path = p.fromPackage(path)
	return `"` + path + `"`, checkInclude(path)
}

// IncludeName returns what follows #include for an include name.
func IncludeName(name string) (string, error) {
	return "<" + name + ">", checkInclude(name)
}

// fromPackage returns path relative to the package if both are under the root,
// and otherwise absolute.
func (p Paths) fromPackage(path string) string {
	path = locate.Join(p.Base, path)
	rel, err := filepath.Rel(p.Package, path)
	if err == nil && (isUnder(p.Package, path) || isUnder(p.Root, path) && isUnder(p.Root, p.Package)) {
		path = rel
	}
	return filepath.ToSlash(path)
}

func isUnder(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

var (
	// An #include has no escapes, and stands in a Go comment.
	badInInclude = regexp.MustCompile(`["<>\\\x00-\x1f\x{FEFF}\x{FFFD}]|\*/|/\*`)

	// These are the go command's rules, in go/build and cmd/go/internal/work.
	badInFlag   = regexp.MustCompile(`[^-+.,/=\w:$@%! ~^[:^ascii:]]|[\x{FEFF}\x{FFFD}]`)
	badInDefine = regexp.MustCompile(`[-@]`)
)

func checkInclude(path string) error {
	if bad := badInInclude.FindString(path); bad != "" {
		return fmt.Errorf("header %q cannot be included, because its path holds %q", path, bad)
	}
	return nil
}

// Check returns an error if the go command would refuse flag in a #cgo line.
func Check(flag string) error {
	bad := badInFlag.FindString(strings.ReplaceAll(flag, srcdir, ""))
	remedy := "give it in CGO_CFLAGS or CGO_LDFLAGS instead"
	if define, ok := strings.CutPrefix(flag, "-D"); ok {
		remedy = "define it in a header of your own that includes the library's"
		if bad == "" {
			bad = badInDefine.FindString(define)
		}
	}
	if bad != "" {
		return fmt.Errorf("go build refuses %q in the #cgo flag %q: %s", bad, flag, remedy)
	}
	return nil
}
