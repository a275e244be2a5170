package lower

import "github.com/ucxgen/ucxgen/gobind"

// planPrinting chooses how each member prints. Printing never follows a pointer,
// nor loads as a pointer what may be another member of a union.
func (l *lowering) planPrinting() {
	for _, d := range l.types {
		if !d.bound || d.imported != nil || d.class != classRecord {
			continue
		}
		record := d.named.Record
		if d.Opaque && record.Size > 0 {
			place := &gobind.Place{Access: gobind.AccessField, Field: record.Fields[0], Type: record.Fields[0].Type}
			record.Printed = append(record.Printed, &gobind.Printed{Label: "opaque", Place: place, Format: gobind.FormatHex})
		}
		for _, m := range d.members {
			if m.place.Access != gobind.AccessFlexible {
				record.Printed = append(record.Printed, printed(m))
			}
		}
	}
}

func printed(m *member) *gobind.Printed {
	p := &gobind.Printed{Label: m.goName, Place: m.place}
	t := m.place.Type
	element := t.Underlying()
	for element.Kind == gobind.KindArray {
		element = element.Elem.Underlying()
	}
	readAs := func(t *gobind.Type) {
		p.Format, p.Place = gobind.FormatHex, &gobind.Place{Access: gobind.AccessBytes, Type: t, Offset: m.offset}
	}
	switch {
	case t.IsPointer():
		readAs(gobind.Uintptr)
	case element.IsPointer():
		readAs(gobind.ArrayOf(t.Size()/gobind.WordSize, gobind.Uintptr))
	case m.shared && t.HasPointers():
		readAs(gobind.ArrayOf(t.Size(), gobind.Byte))
	case element == gobind.Uintptr:
		p.Format = gobind.FormatHex
	case holdsChars(m.Type) && t.Underlying().Elem == gobind.Byte:
		p.Format = gobind.FormatText
	}
	return p
}
