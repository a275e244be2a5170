package rules

import (
	"cmp"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Retype is a type that a rule puts in place of C's.
type Retype struct {
	Type *cdecl.Type // nil if no rule does
	At   Line
}

// GoInt is a C type that becomes Go's int.
var GoInt = wordTypedef("intptr_t", true)

// goTypes are C types that map to the Go types that rules may name.
var goTypes = map[string]*cdecl.Type{
	"void": {Kind: cdecl.KindVoid},
	"bool": {Kind: cdecl.KindBool, Name: "_Bool", Size: 1, Align: 1},
	"int":  GoInt, "uint": wordTypedef("size_t", false), "uintptr": wordTypedef("uintptr_t", false),
	"int8": cInteger(1, true), "int16": cInteger(2, true), "int32": cInteger(4, true), "int64": cInteger(8, true),
	"uint8": cInteger(1, false), "uint16": cInteger(2, false), "uint32": cInteger(4, false), "uint64": cInteger(8, false),
	"byte": cInteger(1, false),
}

func cInteger(size int64, signed bool) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindInt, Size: size, Align: size, Signed: signed}
}

func wordTypedef(name string, signed bool) *cdecl.Type {
	return symbols.TypedefType(&cdecl.Typedef{Decl: cdecl.Decl{Name: name, File: &cdecl.File{}}, Type: cInteger(gobind.WordSize, signed)})
}

// readType reads a type as a rule writes it, such as "mode_t *". It may be one
// that an imported package binds, though these headers do not declare it.
func (a applier) readType(at Line, text string) Retype {
	name := strings.TrimRight(text, "* ")
	t := cmp.Or(goTypes[name], a.Table.Named(name))
	for _, imported := range a.imports {
		if t == nil && imported.Bound[name] != nil {
			t = imported.Facts.Table.Named(name)
		}
	}
	if t == nil {
		a.Problems.Unmatched(at, "unknown type %q: name a C typedef or tag, or a type that an enum or handle rule makes", name)
		return Retype{At: at}
	}
	for range strings.Count(text, "*") {
		t = layout.Pointer(t)
	}
	return Retype{Type: t, At: at}
}

// makeType adds the type that a rule's name asks for.
func (a applier) makeType(rule Line, name string, class symbols.Class) hit[*symbols.Type] {
	t := a.extension.AddType(name, class, cInteger(gobind.WordSize, false))
	a.about(&t.Symbol).Name = Name{name, rule.With("name")}
	return hit[*symbols.Type]{t, rule.With("name")}
}
