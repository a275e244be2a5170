package cpp

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// libcFolders hold headers that have nothing in common but the C library.
var libcFolders = []string{"arpa", "bits", "gnu", "net", "netinet", "sys"}

// sharedBits start the names in bits/ that serve the whole C library, not one header.
var sharedBits = []string{"types", "libc-header-start", "wordsize", "timesize", "floatn", "long-double", "endian", "pthreadtypes"}

// kernelFolders hold the layers beneath a header of the same name.
var kernelFolders = []string{"linux", "asm", "asm-generic"}

// markOwnFiles extends Own from the roots to the rest of their library.
func (p *preprocessor) markOwnFiles() {
	for _, file := range p.result.Files {
		inScope := slices.ContainsFunc(p.config.Scope, func(pattern string) bool { return matches(pattern, file.Name) })
		file.Own = file.Own || inScope && !isBuiltin(file)
	}
	for grew := len(p.config.Scope) == 0; grew; {
		grew = false
		for _, inc := range p.includes {
			if inc.from.Own && !inc.to.Own && p.sameLibrary(inc) {
				inc.to.Own, grew = true, true
			}
		}
	}
	for _, h := range p.headers {
		if h.Header.Own {
			h.Header.Digest = digest(h.source)
		}
	}
}

func isBuiltin(file *cdecl.File) bool { return strings.HasPrefix(file.Path, builtinFolder) }

func (p *preprocessor) sameLibrary(inc include) bool {
	from, to := inc.from, inc.to
	folder, _, nested := strings.Cut(from.Name, "/")
	switch {
	case isBuiltin(to):
		return false
	case inc.beside, from.Name == to.Name:
		return true
	case nested && !slices.Contains(libcFolders, folder) && strings.HasPrefix(to.Name, folder+"/"):
		return true
	case strings.HasPrefix(to.Name, "bits/"): // the C library's private parts, and its shared types
		return !slices.ContainsFunc(sharedBits, func(prefix string) bool { return strings.HasPrefix(to.Name, "bits/"+prefix) })
	case slices.Contains(kernelFolders, path.Dir(to.Name)) && strings.HasPrefix(path.Base(to.Name), strings.TrimSuffix(path.Base(from.Name), ".h")):
		return true
	case p.folders.isSystem(absolute(from.Path)), p.folders.isSystem(absolute(to.Path)):
		return false
	default:
		below, err := filepath.Rel(filepath.Dir(absolute(from.Path)), absolute(to.Path))
		return err == nil && filepath.IsLocal(below)
	}
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// matches reports whether name fits pattern, in which * stands for any text.
func matches(pattern, name string) bool {
	parts := strings.Split(pattern, "*")
	name, ok := strings.CutPrefix(name, parts[0])
	if !ok || len(parts) == 1 {
		return ok && name == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, name, ok = strings.Cut(name, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(name, parts[len(parts)-1])
}

func digest(source string) string {
	hash := sha256.New()
	_, _ = io.WriteString(hash, strings.ReplaceAll(strings.TrimPrefix(source, "\ufeff"), "\r", "")) // a hash never fails
	return hex.EncodeToString(hash.Sum(nil))
}
