package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
)

// NewerFormatError reports a manifest that a later release of ucxgen wrote.
type NewerFormatError struct {
	File   string
	Format int
}

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("%s: the manifest has format %d, and this ucxgen reads up to format %d: upgrade ucxgen",
		e.File, e.Format, Format)
}

// Load reads a manifest, given its file or its package's folder. The error is
// fs.ErrNotExist if there is none, and a *NewerFormatError if it is too new.
func Load(fileOrDir string) (*Manifest, error) {
	file := fileOrDir
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		file = filepath.Join(file, FileName)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, withoutOperation(err)
	}
	return Decode(file, data)
}

// Decode parses a manifest, and names file in its errors. It ignores unknown
// keys, which a later release may add without a new format.
func Decode(file string, data []byte) (*Manifest, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var m Manifest
	// Unmarshal goes on after a value of the wrong type, so the format is known
	// even if a newer one gave a key another meaning.
	err := json.Unmarshal(data, &m)
	switch {
	case m.Format > Format:
		return nil, &NewerFormatError{File: file, Format: m.Format}
	case err != nil:
		return nil, jsonError(file, data, err)
	case m.Format < 1:
		return nil, diag.Errorf(diag.Pos{File: file}, `not a ucxgen manifest: "format" is missing`)
	case m.Package == "":
		return nil, diag.Errorf(diag.Pos{File: file}, `invalid manifest: "package" is missing`)
	}
	return &m, nil
}

func jsonError(file string, data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return diag.Errorf(position(file, data, syntax.Offset), "invalid manifest: %v", syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		pos := position(file, data, wrong.Offset)
		if wrong.Field == "" {
			return diag.Errorf(pos, "not a ucxgen manifest: it is a JSON %s", wrong.Value)
		}
		return diag.Errorf(pos, "invalid manifest: %q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return diag.Errorf(diag.Pos{File: file}, "invalid manifest: %v", err)
}

// position returns the place of the last of the first n bytes of data.
func position(file string, data []byte, n int64) diag.Pos {
	before := data[:max(0, min(n, int64(len(data)))-1)]
	return diag.Pos{
		File: file,
		Line: 1 + bytes.Count(before, []byte("\n")),
		Col:  len(before) - bytes.LastIndexByte(before, '\n'),
	}
}

// withoutOperation turns "open x: ..." into "x: ...", as diagnostics read.
func withoutOperation(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", path.Path, path.Err)
	}
	return err
}

// Package is a generated package on disk.
type Package struct {
	*Manifest
	Dir string
}

// Find loads the manifest file at path, or every manifest in and under the
// folder at path, in the order of their folders. Like the go command's ./..., it
// does not go into testdata, vendor, or folders that start with a dot or an
// underscore. Finding none is an error.
func Find(path string) ([]Package, error) {
	files, err := findFiles(path)
	if err != nil {
		return nil, withoutOperation(err)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no %s in or under %s: is it the output of ucxgen generate?", FileName, path)
	}
	packages := make([]Package, len(files))
	for i, file := range files {
		m, err := Load(file)
		if err != nil {
			return nil, err
		}
		packages[i] = Package{Manifest: m, Dir: filepath.Dir(file)}
	}
	return packages, nil
}

func findFiles(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{root}, nil
	}
	root += string(filepath.Separator) // follows root if it is a symbolic link
	var files []string
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root:
			return err
		case errors.Is(err, fs.ErrPermission):
			return fs.SkipDir
		case err != nil:
			return err
		case entry.IsDir() && ignoredDir(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && entry.Name() == FileName:
			files = append(files, path)
		}
		return nil
	})
	return files, err
}

func ignoredDir(name string) bool {
	return name == "testdata" || name == "vendor" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}
