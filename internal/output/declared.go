package output

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// HandWritten returns the names that the user's own files in dir declare in
// package pkg, whatever their build constraints. A method is "Type.Name".
func HandWritten(dir, pkg string) ([]string, error) {
	files, err := fs.Glob(os.DirFS(dir), "[^._]*.go") // go build ignores the others
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range files {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || isGenerated(text) {
			continue // what cannot be read is no part of a build either
		}
		// A file in the making must not hold up generation, so take what there is of it.
		if file, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution); file.Name.Name == pkg {
			names = append(names, declaredIn(file)...)
		}
	}
	return names, nil
}

func declaredIn(file *ast.File) []string {
	var names []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if node.Recv == nil {
				names = append(names, node.Name.Name)
			} else if len(node.Recv.List) > 0 {
				names = append(names, strings.Trim(types.ExprString(node.Recv.List[0].Type), "*()")+"."+node.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names
}
