package lower

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
)

// whyNotPassable says why a signature's values cannot cross between Go and C.
func (api *API) whyNotPassable(s *cdecl.Signature) string {
	types := []*cdecl.Type{s.Result}
	for _, p := range s.Params {
		types = append(types, p.Type)
	}
	for _, t := range types {
		switch u := t.Underlying(); {
		case u.Kind == cdecl.KindVaList:
			return "is variadic through a va_list, which only C can make"
		case u.Kind == cdecl.KindVoid:
		case !u.IsComplete():
			return "passes the incomplete type " + t.String() + " by value"
		case slotKind(t) == gobind.SlotWords && !api.canDeclare(t):
			return "passes " + t.String() + " by value, which the shim has no way to declare"
		}
	}
	return ""
}

// canDeclare reports whether a back end can declare a type that is passed as t is:
// by its name if it has the headers, or else by writing out its members.
func (api *API) canDeclare(t *cdecl.Type) bool {
	if api.Loads() {
		return HasPlainLayout(t)
	}
	return api.Facts.Table.Spell(t) != ""
}

// HasPlainLayout reports whether no attribute or bit-field gives t a layout that
// its members alone would not.
func HasPlainLayout(t *cdecl.Type) bool {
	u := t.Underlying()
	if u.Kind == cdecl.KindArray {
		return HasPlainLayout(u.Elem)
	}
	if u.Kind != cdecl.KindRecord {
		return true
	}
	r := u.Record
	var end, align int64 = 0, 1
	for _, m := range r.Members {
		natural := plainAlign(m.Type)
		if m.BitField || !HasPlainLayout(m.Type) || !r.Union && m.Offset != layout.RoundUp(end, natural) {
			return false
		}
		end, align = max(end, m.Offset+m.Type.Sizeof()), max(align, natural)
	}
	return r.Align == align && r.Size == layout.RoundUp(end, align) && r.Unsupported == ""
}

// plainAlign returns the alignment of t without what its typedefs ask for.
func plainAlign(t *cdecl.Type) int64 {
	u := t.Underlying()
	if u.Kind == cdecl.KindArray && u.Align == 0 {
		return plainAlign(u.Elem)
	}
	return u.Alignof()
}
