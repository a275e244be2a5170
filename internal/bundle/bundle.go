// Package bundle copies into a package the headers that it takes from other
// folders of its module. `go mod vendor` leaves those folders behind, and the
// package then builds from the copies.
package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/internal/locate"
	"github.com/ucxgen/ucxgen/internal/output"
)

// Layout says where a package and its headers are. Its folders are absolute.
type Layout struct {
	Module, Package string
	IncludeDirs     []string
}

// Bundle is the copies that one package needs.
type Bundle struct {
	Files map[string][]byte // by base name; empty if the package needs none

	// Originals has, as an #include spells it, one header from each folder that
	// may be left behind. The copies serve if any of them is missing.
	Originals []string

	layout  Layout
	copies  map[string]string // the name of each header's copy, by its path
	folders []string          // those of Originals
}

// New copies the module's headers that the includes lead to. An include is
// spelled with its brackets or quotes, as in a file of the package.
func New(layout Layout, includes []string) (*Bundle, error) {
	b := &Bundle{Files: map[string][]byte{}, layout: layout, copies: map[string]string{}}
	for _, include := range includes {
		if _, err := b.copy(b.find(include, layout.Package)); err != nil {
			return nil, err
		}
	}
	if len(b.Originals) == 0 {
		return &Bundle{}, nil
	}
	return b, nil
}

// Redirect returns what to include in place of includes, to read the copies.
func (b *Bundle) Redirect(includes []string) []string {
	if len(b.Files) == 0 {
		return nil
	}
	redirected := slices.Clone(includes)
	for i, include := range includes {
		if name, ok := b.copies[b.find(include, b.layout.Package)]; ok {
			redirected[i] = `"` + name + `"`
		}
	}
	return redirected
}

// find returns the path of the header that a file in dir means by include, or ""
// if that is not in the module.
func (b *Bundle) find(include, dir string) string {
	dirs := b.layout.IncludeDirs
	if include[0] == '"' {
		dirs = append([]string{dir}, dirs...)
	}
	for _, dir := range dirs {
		path := locate.Join(dir, include[1:len(include)-1])
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if inModule, err := filepath.Rel(b.layout.Module, path); err != nil || !filepath.IsLocal(inModule) {
			break
		}
		return path
	}
	return ""
}

// mention finds a header's name in #include and __has_include. It goes by the text
// alone, so that it also finds those that only another compiler reads.
var mention = regexp.MustCompile(`(?m)(?:^[ \t]*#[ \t]*include|\b__has_include[ \t]*\()[ \t]*("[^"\n]+"|<[^>\n]+>)`)

// copy copies the header at path, if any, with all that it includes from the
// module, and returns the name of the copy.
func (b *Bundle) copy(path string) (string, error) {
	if name, ok := b.copies[path]; ok || path == "" {
		return name, nil
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(source), "\uFEFF"))
	name, dir := b.name(path), filepath.Dir(path)
	b.copies[path], b.Files[name] = name, nil

	original, _ := filepath.Rel(b.layout.Package, path) // both are absolute
	original = `"` + filepath.ToSlash(original) + `"`
	if dir != b.layout.Package && !slices.Contains(b.folders, dir) {
		b.folders, b.Originals = append(b.folders, dir), append(b.Originals, original)
	}

	copied := fmt.Appendf(nil, "%s\n\n// A copy of %s, for where that is missing, as after go mod vendor.\n\n", output.Marker, original)
	done := 0
	for _, match := range mention.FindAllStringSubmatchIndex(text, -1) {
		start, end := match[2], match[3]
		included, err := b.copy(b.find(text[start:end], dir))
		if err != nil {
			return "", err
		}
		if included != "" {
			copied, done = fmt.Appendf(copied, `%s"%s"`, text[done:start], included), end
		}
	}
	b.Files[name] = append(copied, text[done:]...)
	return name, nil
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// name returns a new file name that a module may hold on any file system.
func (b *Bundle) name(path string) string {
	base := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	stem := "ucxgen_copy_" + notInName.ReplaceAllString(strings.ToLower(base), "_")
	name := stem + ".h"
	for n := 2; ; n++ {
		if _, taken := b.Files[name]; !taken {
			return name
		}
		name = fmt.Sprintf("%s_%d.h", stem, n)
	}
}
