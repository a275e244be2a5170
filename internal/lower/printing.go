package lower

import (
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// printed chooses how a member prints. Printing never follows a pointer, nor
// loads as a pointer what may be another member of a union.
func printed(m *Member) *gobind.Printed {
	p := &gobind.Printed{Place: m.Place}
	t := m.Place.Type
	element := t.Underlying()
	for element.Kind == gobind.KindArray {
		element = element.Elem.Underlying()
	}
	readAs := func(t *gobind.Type) {
		p.Format, p.Place = gobind.FormatHex, &gobind.Place{Access: gobind.AccessBytes, Type: t, Offset: m.Start}
	}
	switch {
	case t.IsPointer():
		readAs(gobind.Uintptr)
	case element.IsPointer():
		readAs(gobind.ArrayOf(t.Size()/gobind.WordSize, gobind.Uintptr))
	case m.InUnion && t.HasPointers():
		readAs(gobind.ArrayOf(t.Size(), gobind.Byte))
	case element == gobind.Uintptr:
		p.Format = gobind.FormatHex
	case symbols.HoldsChars(m.Type) && t.Underlying().Elem == gobind.Byte:
		p.Format = gobind.FormatText
	}
	return p
}
