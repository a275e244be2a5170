package clash

import (
	"go/ast"
	"regexp"
	"strings"
)

// cgoMangled matches the names that cgo declares in a package.
var cgoMangled = regexp.MustCompile(`^_(?:C[a-z]+_|_?[Cc]go|Go|CMalloc)`)

// cgoTypes are the Go types with which cgo may declare each of C's.
var cgoTypes = map[string][]string{
	"char": {"int8", "uint8"}, "short": {"int16", "uint16"}, "int": {"int32", "uint32"}, "long": {"int64", "uint64"},
	"float": {"float32"}, "double": {"float64"},
}

// cgoNames returns the names that the Go which cgo writes for a file relies on.
// A type called uint32 would silently become that of C.uint.
func cgoNames(file *ast.File) []string {
	for _, spec := range file.Imports {
		if spec.Path.Value != `"C"` {
			continue
		}
		names := strings.Fields("syscall unsafe bool byte int32 uintptr")
		for _, comment := range file.Comments {
			if comment.End() > spec.Pos() {
				break
			}
			for _, word := range strings.FieldsFunc(comment.Text(), func(r rune) bool { return strings.ContainsRune(" \t\n(),;*", r) }) {
				names = append(names, cgoTypes[word]...)
			}
		}
		return names
	}
	return nil
}
