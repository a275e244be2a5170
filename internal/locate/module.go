// Package locate finds what the go command will later find: the enclosing
// module, and the folders and macros that the environment gives the C compiler.
// It runs no program, so its answers do not depend on PATH.
package locate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// ErrNoModule means that no go.mod is in a folder or above it.
var ErrNoModule = errors.New("not in a Go module")

// Module is a Go module on disk.
type Module struct {
	Dir  string // absolute
	Path string
}

// FindModule returns the module that holds dir, which is absolute and need not
// exist yet.
func FindModule(dir string) (*Module, error) {
	for {
		file := filepath.Join(dir, "go.mod")
		text, err := os.ReadFile(file)
		switch {
		case err == nil:
			modulePath := modfile.ModulePath(text)
			if modulePath == "" {
				return nil, fmt.Errorf("%s: no module line", file)
			}
			return &Module{Dir: dir, Path: modulePath}, nil
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case dir == filepath.Dir(dir):
			return nil, ErrNoModule
		}
		dir = filepath.Dir(dir)
	}
}

// ImportPath returns the path by which to import an absolute folder within m.
func (m *Module) ImportPath(dir string) (string, error) {
	rel, err := filepath.Rel(m.Dir, dir)
	if err != nil {
		return "", err
	}
	importPath := path.Join(m.Path, filepath.ToSlash(rel))
	return importPath, module.CheckImportPath(importPath)
}

// HasTool reports whether `go tool name` runs one of m's tools.
func (m *Module) HasTool(name string) (bool, error) {
	file := filepath.Join(m.Dir, "go.mod")
	text, err := os.ReadFile(file)
	if err != nil {
		return false, err
	}
	parsed, err := modfile.Parse(file, text, nil)
	if err != nil {
		return false, err
	}
	for _, tool := range parsed.Tool {
		if path.Base(tool.Path) == name {
			return true, nil
		}
	}
	return false, nil
}
