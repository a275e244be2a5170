package output

import (
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
)

// CheckNeighbours fails if a file that will share the folder belongs to another
// package than name, for then neither would build. Targets are as "linux/amd64".
func (p *Plan) CheckNeighbours(name string, targets []string) error {
	neighbours, err := fs.Glob(os.DirFS(p.Dir), "*.go")
	if err != nil {
		return err
	}
	for _, neighbour := range neighbours {
		if _, isOurs := p.files[neighbour]; isOurs || slices.Contains(p.Obsolete, neighbour) || !p.isBuilt(neighbour, targets) {
			continue
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, p.path(neighbour), nil, parser.PackageClauseOnly)
		if err != nil {
			continue // a file in the making must not hold up generation
		}
		other := file.Name.Name
		isExternalTest := strings.HasSuffix(neighbour, "_test.go") && other == name+"_test"
		if other != name && other != "documentation" && !isExternalTest { // go build ignores package documentation
			at := files.Position(file.Name.Pos())
			return diag.Errorf(diag.Pos{File: at.Filename, Line: at.Line, Col: at.Column},
				"package %s cannot share its folder with the generated package %s: generate into another folder, or give both one name", other, name)
		}
	}
	return nil
}

func (p *Plan) isBuilt(name string, targets []string) bool {
	return slices.ContainsFunc(targets, func(target string) bool {
		context := build.Default
		context.GOOS, context.GOARCH, _ = strings.Cut(target, "/")
		context.CgoEnabled = true
		matches, _ := context.MatchFile(p.Dir, name)
		return matches
	})
}
