package lower

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// retyped returns the Go type for a value of C type t, to which a rule may give
// another. Integers and pointers can change, as long as no address is cut short.
// Messages call the value what.
func (p planner) retyped(t *cdecl.Type, r rules.Retype, what string) *gobind.Type {
	if r.Type == nil {
		return p.goType(t)
	}
	if r.Type.IsComplete() && r.Type.Underlying().Kind != cdecl.KindRecord {
		to, from := p.goType(r.Type), t.Underlying()
		switch {
		case t.Integer() != nil && t.Sizeof() <= gobind.WordSize && (to.IsInteger() || to.Underlying().Kind == gobind.KindBool):
			return to
		case from.Kind != cdecl.KindPointer:
		case to.Kind == gobind.KindPointer && from.Elem.Integer() != nil && from.Elem.Sizeof() > 1 && to.Elem.Size() != from.Elem.Sizeof():
		case to.IsPointer() || to.IsInteger() && to.Size() == gobind.WordSize:
			return to
		}
	}
	p.refuse(r.At, "%s is a C %s, which cannot take this type", what, t)
	return p.goType(t)
}

// holdsEveryValue reports whether a C integer of the given width in bits can take
// any value of t that a program would give it: for an enum, any of its constants.
func (p planner) holdsEveryValue(width int64, t *gobind.Type, r rules.Retype, what string) bool {
	if !t.IsInteger() || 8*t.Size() <= width {
		return true
	}
	enum := p.typeOf(r.Type)
	if enum == nil || enum.Class != symbols.ClassEnum {
		p.refuse(r.At, "%s has %d bits, so it cannot hold every value of this type", what, width)
		return false
	}
	for _, c := range enum.Constants {
		if int64(c.Value.Int.BitLen()) > width {
			p.refuse(r.At, "%s has %d bits, so it cannot hold %s", what, width, c.C)
			return false
		}
	}
	return true
}

// retypedElement is retyped for the elements of an array, which cannot change size.
func (p planner) retypedElement(t *cdecl.Type, r rules.Retype, what string) *gobind.Type {
	if r.Type != nil {
		if to := p.retyped(t, r, what); to.Size() == t.Sizeof() {
			return to
		}
		p.refuse(r.At, "the elements of %s have %d bytes, and this type does not", what, t.Sizeof())
	}
	return p.elementType(t)
}

func (p planner) retypedArray(t *cdecl.Type, r rules.Retype, what string) *gobind.Type {
	u := t.Underlying()
	if u.Elem.Underlying().Kind == cdecl.KindArray {
		return gobind.ArrayOf(u.Len, p.retypedArray(u.Elem, r, what))
	}
	return gobind.ArrayOf(u.Len, p.retypedElement(u.Elem, r, what))
}
