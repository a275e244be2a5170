package verify

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/manifest"
)

const (
	// copiedName is the name of the copy under test, since a package main cannot be imported.
	copiedName = "bindings"

	// assertionsPrefix starts the names of the files of compile-time assertions.
	assertionsPrefix = "ucxgen_assert"

	// puregoMark is in the names of the files that import purego, which the probe's module lacks.
	puregoMark = "_purego_"

	// anchorName is added to the copy, so that the probe always has a use for its import.
	anchorName = "UcxgenVerifyAnchor"
)

// copier copies generated packages into the probe's module. A copy needs no
// module around the original, and leaves out two things that may stop it from
// compiling: hand-written files, and the assertions that a wrong layout trips.
type copier struct {
	work      string
	questions []*question
	copies    map[string]string // import path in the probe's module, by the original's
}

// copyPackage copies pkg and the generated packages that it imports, and returns
// the import path of the copy.
func (c *copier) copyPackage(ctx context.Context, pkg manifest.Package) (string, error) {
	importPath := path.Join(probeModule, copiedName)
	anchor := fmt.Sprintf("package %s\n\nconst %s = 0\n%s", copiedName, anchorName, exportDecls(c.questions))
	if err := writeFile(filepath.Join(c.work, copiedName, "ucxgen_verify_anchor.go"), []byte(anchor)); err != nil {
		return "", err
	}
	return importPath, c.copyFiles(ctx, pkg, copiedName, copiedName)
}

// copyFiles copies pkg's Go files to a folder of the module, as package name.
func (c *copier) copyFiles(ctx context.Context, pkg manifest.Package, folder, name string) error {
	for _, file := range pkg.Files {
		if file != filepath.Base(file) || filepath.Ext(file) != ".go" || strings.HasPrefix(file, assertionsPrefix) || strings.Contains(file, puregoMark) {
			continue
		}
		text, err := c.rewrite(ctx, filepath.Join(pkg.Dir, file), name)
		if err != nil {
			return err
		}
		if folder == copiedName {
			text = exportGetters(text, c.questions)
		}
		if err := writeFile(filepath.Join(c.work, folder, file), text); err != nil {
			return err
		}
	}
	return nil
}

// rewrite returns a Go file with a new package name, and its imports turned to copies.
func (c *copier) rewrite(ctx context.Context, file, name string) ([]byte, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	files := token.NewFileSet()
	syntax, err := parser.ParseFile(files, file, text, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	replace := func(node ast.Node, with string) {
		positions := files.File(node.Pos())
		text = slices.Replace(text, positions.Offset(node.Pos()), positions.Offset(node.End()), []byte(with)...)
	}
	// From the end, so that earlier offsets stay true.
	for _, spec := range slices.Backward(syntax.Imports) {
		original, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			return nil, err
		}
		copied, err := c.copyImport(ctx, original, filepath.Dir(file))
		if err != nil {
			return nil, err
		}
		replace(spec.Path, strconv.Quote(copied))
	}
	replace(syntax.Name, name)
	return text, nil
}

// copyImport returns the path by which the probe's module imports what the package
// in the folder from does as importPath.
func (c *copier) copyImport(ctx context.Context, importPath, from string) (string, error) {
	if copied, ok := c.copies[importPath]; ok {
		return copied, nil
	}
	c.copies[importPath] = importPath
	if importPath == "C" {
		return importPath, nil
	}
	cmd := command(ctx, []string{"go", "list", "-find", "-f", "{{if not .Standard}}{{.Dir}}{{end}}", "--", importPath})
	cmd.Dir = from
	found, err := output("finding the package "+importPath, cmd)
	dir := strings.TrimSpace(string(found))
	if err != nil || dir == "" {
		return importPath, err
	}

	m, err := manifest.Load(dir)
	if err != nil {
		return "", fmt.Errorf("the package imports %s, which ucxgen did not generate: %w", importPath, err)
	}
	folder := "import" + strconv.Itoa(len(c.copies))
	c.copies[importPath] = path.Join(probeModule, folder)
	return c.copies[importPath], c.copyFiles(ctx, manifest.Package{Manifest: m, Dir: dir}, folder, m.Package)
}
