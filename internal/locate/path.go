package locate

import (
	"os"
	"path/filepath"
)

// Abs returns the absolute path that a relative one opens. In a working directory
// that was entered through a symbolic link, filepath.Abs gets ".." wrong.
func Abs(path string) (string, error) {
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	dir, err := os.Getwd()
	return filepath.Join(Resolve(dir), path), err
}

// Resolve follows the symbolic links in as much of an absolute path as exists.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolve(parent), filepath.Base(path))
	}
	return path
}
