// Package emit prints a gobind.Package as Go and C source. It decides nothing,
// and is the only importer of jennifer.
package emit

import (
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/internal/output"
)

// File is a generated file.
type File struct {
	Name    string
	Content []byte
}

const (
	header     = output.Marker + "\n\n"
	filePrefix = "ucxgen_" // keeps clear of hand-written files in the same folder
)

// goFiles are the Go files that hold declarations, less their prefix and suffix.
var goFiles = []struct {
	name  string
	print func(*goFile)
}{
	{"calls", (*goFile).calls},
	{"types", (*goFile).types},
	{"enums", (*goFile).enums},
	{"assert", (*goFile).assertions},
	{"constants", (*goFile).constants},
	{"checks", (*goFile).inspectors},
	{"inline", (*goFile).inlines},
}

// Files returns the source files of a package. They have build constraints only
// if it has Arches.
func Files(pkg *gobind.Package) (_ []File, err error) {
	defer bug.Catch(&err)
	all := parts(pkg)
	printed := make([]File, len(all)*len(goFiles))
	var group errgroup.Group
	for i := range printed {
		part, kind := all[i/len(goFiles)], goFiles[i%len(goFiles)]
		group.Go(func() (err error) {
			defer bug.Catch(&err)
			name := kind.name
			if part != pkg {
				part, name = forGoFiles(part), name+"_linux_"+part.Arches[0]
			}
			file := newGoFile(pkg, part)
			kind.print(file)
			content, err := file.render()
			if err != nil {
				return fmt.Errorf("printing %s.go of package %s: %w", name, pkg.Name, err)
			}
			printed[i] = finish(part, File{name + ".go", content})
			return nil
		})
	}
	doc := fmt.Appendf(appendDoc(nil, "", pkg.Doc), "package %s\n", pkg.Name)
	others := append([]File{{"doc.go", doc}, {"shims.c", shimsFile(pkg)}, {"startup.c", startupFile(pkg)}}, supportFiles(pkg)...)
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, file := range others {
		printed = append(printed, finish(pkg, file))
	}
	return slices.DeleteFunc(printed, func(f File) bool { return f.Content == nil }), nil
}

// finish gives a file its full name and its first lines, unless it is empty.
func finish(part *gobind.Package, file File) File {
	if file.Content == nil {
		return File{}
	}
	return File{filePrefix + file.Name, append([]byte(header+buildLine(part.Arches)), file.Content...)}
}
