package clash

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/emit"
	"github.com/ucxgen/ucxgen/gobind"
)

// code is a printed package, with its scopes worked out.
type code struct {
	pkg  *types.Package
	info types.Info

	uses      map[string][]token.Pos // of each identifier, other than after a dot
	selectors []*ast.SelectorExpr
	cgoNames  []string
}

// emptyPackages stands in for every import, since only the scopes matter.
type emptyPackages []*gobind.Package

func (generated emptyPackages) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(strings.TrimSuffix(importPath, "/v2")))
	for _, p := range generated {
		if p.ImportPath == importPath {
			pkg.SetName(p.Name)
		}
	}
	pkg.MarkComplete()
	return pkg, nil
}

func read(files []emit.File, imports []*gobind.Package) (*code, error) {
	c := &code{info: types.Info{Defs: map[*ast.Ident]types.Object{}}, uses: map[string][]token.Pos{}}
	positions := token.NewFileSet()
	var parsed []*ast.File
	for _, file := range files {
		if path.Ext(file.Name) != ".go" {
			continue
		}
		syntax, err := parser.ParseFile(positions, file.Name, file.Content, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		parsed, c.cgoNames = append(parsed, syntax), append(c.cgoNames, cgoNames(syntax)...)
	}
	// The errors are all about what the empty packages lack.
	checker := types.Config{Importer: emptyPackages(imports), Error: func(error) {}}
	c.pkg, _ = checker.Check("", positions, parsed, &c.info)
	for _, file := range parsed {
		ast.Inspect(file, c.noteUse)
	}
	return c, nil
}

func (c *code) noteUse(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		c.selectors = append(c.selectors, node)
		ast.Inspect(node.X, c.noteUse)
		return false
	case *ast.Ident:
		if _, declares := c.info.Defs[node]; !declares {
			c.uses[node.Name] = append(c.uses[node.Name], node.Pos())
		}
	}
	return true
}

// meaning returns what name would stand for at a position, or nil.
func (c *code) meaning(name string, at token.Pos) types.Object {
	_, object := c.pkg.Scope().Innermost(at).LookupParent(name, at)
	return object
}

// whyNot says why name cannot replace a placeholder, or returns "" if it can.
func (c *code) whyNot(name, placeholder string) string {
	isImported := false
	for file := range c.pkg.Scope().Children() {
		isImported = isImported || file.Lookup(name) != nil
	}
	isPredeclared := func(at token.Pos) bool {
		object := c.meaning(name, at)
		return object != nil && object.Parent() == types.Universe
	}
	isHidden := func(at token.Pos) bool { return c.meaning(name, at) != nil && !isPredeclared(at) }
	switch {
	case isImported:
		return "the package imports one of that name"
	case c.pkg.Scope().Lookup(name) != nil:
		return "the name is taken"
	case slices.ContainsFunc(c.uses[name], isPredeclared):
		return "the package needs Go's own " + name
	case slices.Contains(c.cgoNames, name) || cgoMangled.MatchString(name):
		return "cgo needs that name"
	case slices.ContainsFunc(c.uses[placeholder], isHidden):
		return "a parameter or variable of that name would hide it"
	case (name == "init" || name == "main" && c.pkg.Name() == "main") && !c.canRunAtStart(placeholder):
		return "Go keeps that name for a function with no parameters or results"
	}
	return ""
}

func (c *code) canRunAtStart(placeholder string) bool {
	f, ok := c.pkg.Scope().Lookup(placeholder).(*types.Func)
	return ok && f.Signature().Params().Len()+f.Signature().Results().Len() == 0 && len(c.uses[placeholder]) == 0
}

// usedOf returns the names that the code uses from an imported package.
func (c *code) usedOf(imported *gobind.Package) map[string]bool {
	used := map[string]bool{}
	for _, selector := range c.selectors {
		if qualifier, ok := selector.X.(*ast.Ident); ok {
			if pkg, ok := c.meaning(qualifier.Name, qualifier.Pos()).(*types.PkgName); ok && pkg.Imported().Path() == imported.ImportPath {
				used[selector.Sel.Name] = true
			}
		}
	}
	return used
}
