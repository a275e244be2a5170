package lower

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// wordTypes are the standard typedefs that have a Go counterpart of their own.
var wordTypes = map[string]*gobind.Type{
	"size_t": gobind.Uint, "ssize_t": gobind.Int, "ptrdiff_t": gobind.Int,
	"intptr_t": gobind.Int, "uintptr_t": gobind.Uintptr,
}

// typeOf returns the declared type that c is a name for, or nil.
func (api *API) typeOf(c *cdecl.Type) *Type {
	if origin := api.Facts.Table.TypeOf(c); origin != nil {
		return api.types[origin.Home()]
	}
	return nil
}

// recordOf returns the struct or union that c is, under whatever typedefs, or nil.
func (api *API) recordOf(c *cdecl.Type) *Type {
	if u := c.Underlying(); u.Kind == cdecl.KindRecord {
		return api.typeOf(u)
	}
	return nil
}

// goType returns the Go type for a complete C type.
func (api *API) goType(c *cdecl.Type) *gobind.Type {
	if t := api.typeOf(c); t != nil {
		if api.Facts.Table.TypeOf(c).Class == symbols.ClassHandle && c.Underlying().Kind == cdecl.KindRecord {
			return opaqueBytes(c) // a rule made a handle of it, yet something holds it by value
		}
		return t.Named.Type()
	}
	switch c.Kind {
	case cdecl.KindTypedef:
		if word := wordTypes[c.Typedef.Name]; word != nil && c.Integer() != nil && c.Sizeof() == gobind.WordSize {
			return word
		}
		return api.goType(c.Typedef.Type)
	case cdecl.KindPointer:
		return api.pointerType(c.Elem)
	case cdecl.KindArray:
		return gobind.ArrayOf(max(c.Len, 0), api.elementType(c.Elem))
	default:
		return scalarType(c)
	}
}

func scalarType(t *cdecl.Type) *gobind.Type {
	isGoFloat := func(t *cdecl.Type) bool {
		return t.Kind == cdecl.KindFloat && (t.Size == 4 || t.Size == 8) && !slices.Contains([]string{"_Decimal32", "_Decimal64"}, t.Name)
	}
	switch {
	case t.Kind == cdecl.KindBool:
		return gobind.Bool
	case t.Kind == cdecl.KindInt && t.Size <= gobind.WordSize:
		return gobind.Integer(t.Size, t.Signed)
	case isGoFloat(t):
		return gobind.Float(t.Size)
	case t.Kind == cdecl.KindComplex && isGoFloat(t.Elem.Underlying()):
		return gobind.Complex(t.Size)
	}
	return opaqueBytes(t)
}

func opaqueBytes(t *cdecl.Type) *gobind.Type { return gobind.ArrayOf(t.Sizeof(), gobind.Byte) }

func (api *API) pointerType(elem *cdecl.Type) *gobind.Type {
	switch u := elem.Underlying(); {
	case u.Kind == cdecl.KindArray && u.Len < 0:
		return api.pointerType(u.Elem)
	case !u.IsComplete():
		return gobind.UnsafePointer
	}
	return gobind.PointerTo(api.elementType(elem))
}

// elementType is goType, except that a run of chars is bytes on every target,
// whatever the library calls them.
func (api *API) elementType(c *cdecl.Type) *gobind.Type {
	u, t := c.Underlying(), api.typeOf(c)
	if u.Kind == cdecl.KindInt && u.Size == 1 && (!u.Signed || symbols.IsChar(u)) && (t == nil || t.Class != symbols.ClassEnum) {
		return gobind.Byte
	}
	if t != nil && t.Named.Package != api.Package && t.Resized {
		return scalarType(c.Integer()) // its own package gave it another size than C's
	}
	return api.goType(c)
}

// elementOf returns t without its array dimensions.
func elementOf(t *cdecl.Type) *cdecl.Type {
	for t.Underlying().Kind == cdecl.KindArray {
		t = t.Underlying().Elem
	}
	return t
}

// slotKind returns the form in which a value of type t crosses between Go and C.
func slotKind(t *cdecl.Type) gobind.SlotKind {
	u, integer := t.Underlying(), t.Integer()
	switch {
	case u.Kind == cdecl.KindVoid:
		return gobind.SlotVoid
	case u.Kind == cdecl.KindBool:
		return gobind.SlotBool
	case u.Kind == cdecl.KindPointer:
		return gobind.SlotPointer
	case u.Kind == cdecl.KindFloat && scalarType(u).Kind == gobind.KindFloat:
		return gobind.SlotFloat
	case integer == nil || integer.Size > gobind.WordSize:
		return gobind.SlotWords
	case integer.Signed:
		return gobind.SlotSigned
	}
	return gobind.SlotUnsigned
}
