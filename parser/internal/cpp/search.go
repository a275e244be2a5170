package cpp

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
)

// builtinFolder stands for the folder of headers that come with the compiler.
const builtinFolder = "<built-in>"

//go:embed include
var builtinHeaders embed.FS

// NotFoundError reports a header that is in none of the folders searched.
type NotFoundError struct {
	Header   string
	Pos      diag.Pos
	Searched []string
}

func (e *NotFoundError) Error() string { return "header " + e.Header + " not found" }

// searchPath is the folders to search, in order.
type searchPath struct {
	folders     []string
	firstSystem int
	arch        string
}

func newSearchPath(target cdecl.Target, includeDirs []string) searchPath {
	triplet := target.Triplet()
	system := []string{builtinFolder, "/usr/local/include/" + triplet, "/usr/local/include", "/usr/include/" + triplet, "/usr/include"}
	if target.Arch() != runtime.GOARCH {
		system[2] = "/usr/" + triplet + "/include"
	}
	var user []string
	for _, dir := range includeDirs {
		// Like gcc, leave a system folder in its place, which #include_next relies on.
		if dir = filepath.Clean(dir); !slices.Contains(system, dir) && !slices.Contains(user, dir) {
			user = append(user, dir)
		}
	}
	system = slices.DeleteFunc(system, func(dir string) bool {
		_, err := os.Stat(dir)
		return err != nil && dir != builtinFolder
	})
	return searchPath{folders: append(user, system...), firstSystem: len(user), arch: target.Arch()}
}

// request is the operand of an #include or __has_include.
type request struct {
	name   string
	quoted bool
	next   bool // as in #include_next
}

// newRequest reads "name" or <name>.
func newRequest(operand string, next bool) (request, bool) {
	n := len(operand)
	if n < 3 || (operand[0] != '"' || operand[n-1] != '"') && (operand[0] != '<' || operand[n-1] != '>') {
		return request{}, false
	}
	return request{name: operand[1 : n-1], quoted: operand[0] == '"', next: next}, true
}

// location is where a header was found.
type location struct {
	path   string
	folder int  // the index in the search path, or -1
	beside bool // in the folder of the header that includes it
}

// find looks for what the header at from asks for.
func (s *searchPath) find(r request, from location) (location, bool) {
	if filepath.IsAbs(r.name) {
		return location{path: filepath.Clean(r.name), folder: -1}, s.exists(r.name)
	}
	first := 0
	if r.next {
		first = from.folder + 1
	} else if r.quoted {
		if path := join(filepath.Dir(from.path), r.name); s.exists(path) {
			return location{path: path, folder: -1, beside: true}, true
		}
	}
	for i := first; i < len(s.folders); i++ {
		if path := join(s.folders[i], r.name); s.exists(path) {
			return location{path: path, folder: i}, true
		}
	}
	return location{}, false
}

// join is filepath.Join, except that .. leaves the folder that a link points to.
func join(dir, name string) string {
	path := filepath.Join(dir, name)
	if !strings.Contains(name, "..") {
		return path
	}
	resolved, err := filepath.EvalSymlinks(dir + "/" + name)
	if err != nil {
		return dir + "/" + name
	}
	if lexical, _ := filepath.EvalSymlinks(path); lexical == resolved {
		return path
	}
	return resolved
}

// searched returns the folders that find looks in, for a person to read.
func (s *searchPath) searched(r request, from location) []string {
	if filepath.IsAbs(r.name) {
		return []string{filepath.Dir(r.name)}
	}
	folders := slices.Delete(slices.Clone(s.folders), s.firstSystem, s.firstSystem+1)
	if r.quoted {
		folders = slices.Insert(folders, 0, filepath.Dir(from.path))
	}
	return folders
}

func (s *searchPath) isSystem(path string) bool {
	return slices.ContainsFunc(s.folders[s.firstSystem:], func(dir string) bool { return strings.HasPrefix(path, dir+"/") })
}

func (s *searchPath) exists(path string) bool {
	if _, ok := s.builtin(path); ok {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// builtin returns the text of the compiler's header at path.
func (s *searchPath) builtin(path string) (string, bool) {
	name, ok := strings.CutPrefix(path, builtinFolder+"/")
	if !ok {
		return "", false
	}
	if s.arch == "amd64" && strings.HasSuffix(name, "intrin.h") && !strings.Contains(name, "/") && name != "intrin.h" {
		name = "immintrin.h" // it has the vector types of them all
	}
	for _, dir := range []string{"include/", "include/" + s.arch + "/"} {
		if text, err := fs.ReadFile(builtinHeaders, dir+name); err == nil {
			return string(text), true
		}
	}
	return "", false
}

func (s *searchPath) read(path string) (string, error) {
	if text, ok := s.builtin(path); ok {
		return text, nil
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxFileSize:
		return "", fmt.Errorf("%s is larger than %d MiB", path, maxFileSize>>20)
	}
	text, err := os.ReadFile(path)
	return string(text), err
}
