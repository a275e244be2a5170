// Package cgoflags spells the paths in a generated package's #cgo and #include
// lines, so that the package still builds when its module moves.
package cgoflags

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/internal/locate"
)

const srcdir = "${SRCDIR}"

// Paths says where a package is. Its folders are absolute. Package and Root hold
// no symbolic link, since a C compiler takes ".." from where a folder really is.
type Paths struct {
	Base    string // where relative paths start
	Package string
	Root    string // of the tree that moves with the package: its module
	Seen    string // Package as the go command sees it, links and all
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
	path = p.Abs(path)
	rel, err := filepath.Rel(p.Package, path)
	if err == nil && (isUnder(p.Package, path) || isUnder(p.Root, path) && isUnder(p.Root, p.Package)) {
		path = rel
	}
	return filepath.ToSlash(path)
}

// Abs returns the absolute form of a path that a config gives.
func (p Paths) Abs(path string) string {
	if rest, ok := strings.CutPrefix(path, srcdir); ok {
		return filepath.Join(p.Package, rest)
	}
	return p.throughRoot(locate.Join(p.Base, path))
}

// throughRoot spells path from Root or Package, if a symbolic link leads it there.
// Links further down stay, as they move with the package.
func (p Paths) throughRoot(path string) string {
	parent := filepath.Dir(path)
	if resolved := locate.Resolve(path); resolved == p.Root || resolved == p.Package {
		return resolved
	} else if parent == path {
		return path
	}
	return filepath.Join(p.throughRoot(parent), filepath.Base(path))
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

// CheckFolder returns an error if the go command would refuse one of flags once
// it has put the package's folder in place of ${SRCDIR}.
func (p Paths) CheckFolder(flags []string) error {
	i := slices.IndexFunc(flags, func(flag string) bool { return strings.Contains(flag, srcdir) })
	if bad := badInFlag.FindString(p.Seen); bad != "" && i >= 0 {
		return fmt.Errorf("%s: go build refuses %q in the path of a package with the #cgo flag %q: "+
			"move the module, or give that flag in CGO_CFLAGS or CGO_LDFLAGS instead", p.Seen, bad, flags[i])
	}
	return nil
}

// laterFlag finds what looks like a second flag in a string.
var laterFlag = regexp.MustCompile(`^\s|^-l.*\s|^-L\s|\s--?[A-Za-z]`)

// CheckSingle returns an error if a linker flag is really several.
func (p Paths) CheckSingle(flag string) error {
	_, err := os.Stat(locate.Join(p.Base, strings.TrimPrefix(flag, "-L")))
	if err == nil || !laterFlag.MatchString(flag) {
		return nil
	}
	words := strings.Fields(flag)
	for i, word := range words {
		words[i] = strconv.Quote(word)
	}
	return fmt.Errorf("the linker would get %q as one word: give each flag a string of its own, as in [%s]", flag, strings.Join(words, ", "))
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
