package lower

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// wordTypes are the standard typedefs that have a Go counterpart of their own.
var wordTypes = map[string]*gobind.Type{
	"size_t": gobind.Uint, "ssize_t": gobind.Int, "ptrdiff_t": gobind.Int,
	"intptr_t": gobind.Int, "uintptr_t": gobind.Uintptr,
}

// goType returns the Go type for a complete C type, and binds what it is made of.
func (l *lowering) goType(t *cdecl.Type) *gobind.Type {
	if d := l.declOf(t); d != nil {
		if d.class == classHandle && t.Underlying().Kind == cdecl.KindRecord {
			return opaqueBytes(t) // a rule made a handle of it, yet something holds it by value
		}
		return l.need(d)
	}
	switch t.Kind {
	case cdecl.KindTypedef:
		if word := wordTypes[t.Typedef.Name]; word != nil && t.Integer() != nil && t.Sizeof() == gobind.WordSize {
			return word
		}
		return l.goType(t.Typedef.Type)
	case cdecl.KindPointer:
		return l.pointerType(t.Elem)
	case cdecl.KindArray:
		return gobind.ArrayOf(max(t.Len, 0), l.elementType(t.Elem))
	default:
		return scalarType(t)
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

func (l *lowering) pointerType(elem *cdecl.Type) *gobind.Type {
	switch u := elem.Underlying(); {
	case u.Kind == cdecl.KindArray && u.Len < 0:
		return l.pointerType(u.Elem)
	case !u.IsComplete():
		return gobind.UnsafePointer
	}
	return gobind.PointerTo(l.elementType(elem))
}

// elementType is goType, except that a run of chars is bytes on every target,
// whatever the library calls them.
func (l *lowering) elementType(t *cdecl.Type) *gobind.Type {
	u := t.Underlying()
	if d := l.declOf(t); u.Kind == cdecl.KindInt && u.Size == 1 && (!u.Signed || isChar(u)) && (d == nil || d.home().class != classEnum) {
		return gobind.Byte
	}
	if d := l.declOf(t); d != nil && d.imported != nil && d.imported.Widened {
		return scalarType(t.Integer()) // its own package gave it another size than C's
	}
	return l.goType(t)
}

func isChar(t *cdecl.Type) bool { return t.Underlying().Name == "char" }

// holdsChars reports whether t is an array of plain char or a pointer to it.
func holdsChars(t *cdecl.Type) bool {
	u := t.Underlying()
	return (u.Kind == cdecl.KindPointer || u.Kind == cdecl.KindArray && u.Len > 0) && isChar(u.Elem)
}

// elementOf returns t without its array dimensions.
func elementOf(t *cdecl.Type) *cdecl.Type {
	for t.Underlying().Kind == cdecl.KindArray {
		t = t.Underlying().Elem
	}
	return t
}

// need binds d and returns its Go type, of which the size is known at once.
func (l *lowering) need(d *typeDecl) *gobind.Type {
	if d.bound {
		return d.named.Type()
	}
	d.bound, d.Skipped = true, ""
	switch d.class {
	case classRecord:
		d.named.Record = &gobind.Record{Size: d.ctype.Sizeof(), Align: goAlign(d.ctype)}
		l.unplanned = append(l.unplanned, d)
	case classHandle:
		d.named.Underlying = gobind.Uintptr
	case classCallback:
		d.named.Underlying = gobind.Uintptr
		l.unplanned = append(l.unplanned, d)
	case classEnum:
		l.bindEnum(d)
	case classDefined:
		d.named.Underlying = l.goType(d.typedefs[0].Type)
	case classAlias:
		d.named.Alias = true
		if same := l.declOf(d.ctype); same != nil {
			d.named.Underlying = l.need(same)
		} else {
			d.named.Underlying = l.goType(d.ctype.Typedef.Type)
		}
	}
	if d.hasLayout() && !d.Widened && d.ctype.Alignof() > d.named.Type().Align() {
		d.named.New = &gobind.Constructor{Align: d.ctype.Alignof()}
	}
	return d.named.Type()
}

// hasLayout reports whether d's Go type has the size of its C type.
func (d *typeDecl) hasLayout() bool {
	isPointer := d.ctype.Underlying().Kind == cdecl.KindPointer
	standsForPointer := d.named.Type().Underlying() == gobind.Uintptr && d.ctype.Integer() == nil
	return d.source != nil && d.ctype.IsComplete() && (isPointer || !standsForPointer)
}

// goAlign returns as much of a C type's alignment as a Go struct can have.
func goAlign(t *cdecl.Type) int64 {
	align := min(t.Alignof(), gobind.WordSize)
	for t.Sizeof()%align != 0 {
		align /= 2
	}
	return align
}

func (l *lowering) bindEnum(d *typeDecl) {
	d.named.Enum = &gobind.Enum{Flags: d.Flags}
	if s := d.status; s != nil {
		d.named.Status = &gobind.Status{}
		if s.ok != nil {
			d.named.Status.OK = l.bindConstant(s.ok)
		}
		for _, c := range s.pending {
			d.named.Status.Pending = append(d.named.Status.Pending, l.bindConstant(c))
		}
	}
	for _, c := range d.constants {
		if c.Skipped == "" || c.Skipped == notSelected {
			d.named.Enum.Constants = append(d.named.Enum.Constants, l.bindConstant(c))
		}
	}
}

// planTypes plans every bound record and callback, which may bind more.
func (l *lowering) planTypes() {
	for len(l.unplanned) > 0 {
		d := l.unplanned[0]
		l.unplanned = l.unplanned[1:]
		if d.class == classRecord {
			l.planRecord(d)
		} else {
			l.planCallback(d)
		}
	}
	for _, d := range l.types {
		if c := d.named.New; c != nil && d.imported == nil {
			c.Scanned = d.named.Type().HasPointers() || c.Array != nil && c.Array.Type.HasPointers()
		}
	}
}

// retyped returns the Go type for a value of C type t, to which a rule may give
// another. Integers and pointers can change, as long as no address is cut short.
func (l *lowering) retyped(t *cdecl.Type, r retype, what string) *gobind.Type {
	if r.ctype == nil {
		return l.goType(t)
	}
	if r.ctype.IsComplete() && r.ctype.Underlying().Kind != cdecl.KindRecord {
		to, from := l.goType(r.ctype), t.Underlying()
		switch {
		case t.Integer() != nil && t.Sizeof() <= gobind.WordSize && (to.IsInteger() || to.Underlying().Kind == gobind.KindBool):
			return to
		case from.Kind != cdecl.KindPointer:
		case to.Kind == gobind.KindPointer && from.Elem.Integer() != nil && from.Elem.Sizeof() > 1 && to.Elem.Size() != from.Elem.Sizeof():
		case to.IsPointer() || to.IsInteger() && to.Size() == gobind.WordSize:
			return to
		}
	}
	l.complain(r.at, "%s is a C %s, which cannot take this type", what, t)
	return l.goType(t)
}

// holdsEveryValue reports whether a C integer of the given width in bits can take
// any value of t that a program would give it: for an enum, any of its constants.
func (l *lowering) holdsEveryValue(width int64, t *gobind.Type, r retype, what string) bool {
	if !t.IsInteger() || 8*t.Size() <= width {
		return true
	}
	d := l.declOf(r.ctype)
	if d == nil || d.home().class != classEnum {
		l.complain(r.at, "%s has %d bits, so it cannot hold every value of this type", what, width)
		return false
	}
	for _, c := range d.home().constants {
		if v := c.value.Int; int64(v.BitLen()) > width {
			l.complain(r.at, "%s has %d bits, so it cannot hold %s", what, width, c.C)
			return false
		}
	}
	return true
}

// retypedElement is retyped for the elements of an array, which cannot change size.
func (l *lowering) retypedElement(t *cdecl.Type, r retype, what string) *gobind.Type {
	if r.ctype != nil {
		if to := l.retyped(t, r, what); to.Size() == t.Sizeof() {
			return to
		}
		l.complain(r.at, "the elements of %s have %d bytes, and this type does not", what, t.Sizeof())
	}
	return l.elementType(t)
}
