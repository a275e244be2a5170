package symbols

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
)

// importedType returns the type that an imported package binds under a C spelling.
// Aliases do not count: each package declares those of its own headers.
func (b builder) importedType(spelling string) *Type {
	for _, imported := range b.Imports {
		if t := imported.Bound[spelling]; t != nil && t.Class != ClassAlias {
			return t
		}
	}
	return nil
}

// sameType reports whether two translation units mean one type by a name that they share.
func sameType(a, b *cdecl.Type) bool {
	a, b = a.Underlying(), b.Underlying()
	if a.Kind != b.Kind {
		// One may go by a pointer typedef, and the other by what that points to.
		return a.Kind == cdecl.KindPointer && sameType(a.Elem, b) || b.Kind == cdecl.KindPointer && sameType(a, b.Elem)
	}
	switch {
	case a.Sizeof() != b.Sizeof() || a.IsComplete() != b.IsComplete():
		return false
	case a.Kind == cdecl.KindRecord:
		return slices.EqualFunc(a.Record.Members, b.Record.Members, func(x, y *cdecl.Member) bool {
			return x.Name == y.Name && x.Offset == y.Offset && x.Bit == y.Bit && x.Width == y.Width && x.Type.String() == y.Type.String()
		})
	case a.Kind == cdecl.KindEnum:
		return slices.EqualFunc(a.Enum.Enumerators, b.Enum.Enumerators, func(x, y *cdecl.Enumerator) bool {
			return x.Name == y.Name && x.Value.Int.Cmp(y.Value.Int) == 0
		})
	case a.Kind == cdecl.KindPointer:
		return sameType(a.Elem, b.Elem) || a.String() == b.String()
	case a.Kind == cdecl.KindFunc:
		return BareSignature(a.Signature) == BareSignature(b.Signature)
	}
	return a.String() == b.String()
}
