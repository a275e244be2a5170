package lower

import (
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/gobind"
)

// member is a name that C reaches as s.name.
type member struct {
	*cdecl.Member
	offset int64 // from the start of the outermost record
	shared bool  // it lies in a union

	goName  string
	place   *gobind.Place
	methods []method
	mask    string // the C name of the bit that its setter sets
}

// method is an accessor of a member, or of a member within it.
type method struct {
	*gobind.Accessor
	path []string
}

// flatten lists the members of r, with those of its anonymous members.
func flatten(r *cdecl.Record) []*member {
	var members []*member
	for _, m := range r.Members {
		switch u := m.Type.Underlying(); {
		case m.Name != "":
			members = append(members, &member{Member: m, offset: m.Offset, shared: r.Union})
		case u.Kind == cdecl.KindRecord:
			for _, inner := range flatten(u.Record) {
				inner.offset += m.Offset
				inner.shared = inner.shared || r.Union
				members = append(members, inner)
			}
		}
	}
	return members
}

// end returns the offset of the first byte after m.
func (m *member) end() int64 {
	if m.BitField {
		return m.offset + int64(m.Bit+m.Width+7)/8
	}
	return m.offset + m.Type.Sizeof()
}

func (m *member) addMethod(op gobind.Operation, place *gobind.Place, path ...string) {
	m.methods = append(m.methods, method{&gobind.Accessor{Operation: op, Place: place}, path})
}

// planRecord makes a field of each member that Go can lay out as C does, and
// gives the others accessors.
func (l *lowering) planRecord(d *typeDecl) {
	c, record := d.ctype.Underlying().Record, d.named.Record
	if c.Unsupported != "" && !d.Opaque {
		d.Opaque = true
		d.Rules = append(d.Rules, "opaque: "+c.Unsupported)
		l.out.Warnings = append(l.out.Warnings, diag.Errorf(c.Pos, "the members of %s are hidden: %s", d.C, c.Unsupported))
	}
	if d.Opaque {
		if record.Size > 0 {
			record.Fields = []*gobind.Field{{Name: "raw0", Type: gobind.ArrayOf(record.Size, gobind.Byte)}}
		}
		return
	}
	d.members = flatten(c)
	for _, m := range d.members {
		m.place = l.placeOf(d, m, record.Align)
		switch kind := m.place.Type.Underlying().Kind; {
		case m.place.Access == gobind.AccessAligned && !m.shared:
			m.place.Access = gobind.AccessField
			m.place.Field = &gobind.Field{CName: m.Name, Type: m.place.Type, Offset: m.offset}
		case m.place.Access == gobind.AccessFlexible:
			m.addMethod(gobind.Get, m.place)
			if m == d.members[len(d.members)-1] {
				d.named.New = &gobind.Constructor{Align: d.ctype.Alignof(), Array: m.place}
			}
		case m.place.Access == gobind.AccessAligned && (kind == gobind.KindNamed || kind == gobind.KindArray):
			m.addMethod(gobind.GetPointer, m.place)
			m.addMethod(gobind.Set, m.place)
		default:
			m.addMethod(gobind.Get, m.place)
			m.addMethod(gobind.Set, m.place)
		}
		l.planText(d, m)
	}
	record.Fields = layOut(d.members, record)
	for _, mask := range d.masks {
		l.planMask(d, mask)
	}
}

// placeOf says how to reach m, a member of d, in a Go struct aligned to align.
func (l *lowering) placeOf(d *typeDecl, m *member, align int64) *gobind.Place {
	retype, what := d.retypes[m.Name], d.C+"."+m.Name
	u := m.Type.Underlying()
	p := &gobind.Place{Offset: m.offset}
	if u.Kind == cdecl.KindArray && u.Len <= 0 && u.Elem.Sizeof() > 0 {
		p.Access, p.Type = gobind.AccessFlexible, l.retypedElement(u.Elem, retype, what)
		return p
	}
	p.Type = l.memberType(m.Type, retype, what)
	if retype.ctype != nil && p.Type.IsInteger() && p.Type.Size() < m.Type.Sizeof() && (!m.BitField || 8*p.Type.Size() < int64(m.Width)) {
		l.complain(retype.at, "%s is wider than this type, so reading it would lose bits", what)
		p.Type = l.goType(m.Type)
	}
	switch integer := m.Type.Integer(); {
	case m.BitField:
		p.Access, p.Bit, p.Width, p.Signed = gobind.AccessBits, m.Bit, m.Width, integer.Signed
		if integer.Size > gobind.WordSize && m.Width <= 64 {
			p.Type = gobind.Integer(gobind.WordSize, integer.Signed)
		}
	case p.Type.Size() != m.Type.Sizeof() || retype.ctype != nil && p.Type == gobind.Bool:
		p.Access, p.Width, p.Signed = gobind.AccessBits, int(8*integer.Size), integer.Signed && p.Type.Underlying().Signed
	case p.Type.Size() == 0:
		// As a last field it would make Go pad, and its address may lie past the end.
		p.Access, p.Offset = gobind.AccessUnaligned, 0
	case p.Type.Align() > align || m.offset%p.Type.Align() != 0:
		p.Access = gobind.AccessUnaligned
	default:
		p.Access = gobind.AccessAligned
	}
	return p
}

func (l *lowering) memberType(t *cdecl.Type, r retype, what string) *gobind.Type {
	switch u := t.Underlying(); {
	case r.ctype == nil:
		return l.goType(t)
	case u.Kind != cdecl.KindArray:
		return l.retyped(t, r, what)
	case u.Elem.Underlying().Kind == cdecl.KindArray:
		return gobind.ArrayOf(u.Len, l.memberType(u.Elem, r, what))
	default:
		return gobind.ArrayOf(u.Len, l.retypedElement(u.Elem, r, what))
	}
}

func (l *lowering) planText(d *typeDecl, m *member) {
	at, ok := d.texts[m.Name]
	if !ok {
		return
	}
	t := m.place.Type.Underlying()
	if t.Elem != gobind.Byte || m.place.Access == gobind.AccessFlexible {
		if at.key != "strings.*" {
			l.complain(at, "%s.%s is neither a char array nor a char pointer", d.C, m.Name)
		}
		return
	}
	m.addMethod(gobind.GetString, m.place)
	if t.Kind == gobind.KindPointer {
		m.addMethod(gobind.SetString, m.place)
	}
}

// layOut returns fields that cover the whole record: the members that are
// fields, storage for those that are not, and padding.
func layOut(members []*member, record *gobind.Record) []*gobind.Field {
	var fields []*gobind.Field
	var hidden []*member
	offset := int64(0)
	for _, m := range members {
		if m.place.Field == nil {
			if m.end() > m.offset {
				hidden = append(hidden, m)
			}
			continue
		}
		fields = append(appendGap(fields, hidden, offset, m.offset), m.place.Field)
		hidden, offset = nil, m.end()
	}
	return appendGap(fields, hidden, offset, record.Size)
}

// appendGap covers the bytes between two fields. Padding is blank, so that ==
// ignores it; storage has a name, so that == does not.
func appendGap(fields []*gobind.Field, hidden []*member, start, end int64) []*gobind.Field {
	add := func(name string, t *gobind.Type) {
		if name != "_" {
			name += strconv.FormatInt(start, 10)
		}
		fields = append(fields, &gobind.Field{Name: name, Type: t, Offset: start})
		start += t.Size()
	}
	fill := func(name string, upTo int64) {
		if upTo > start {
			add(name, gobind.ArrayOf(upTo-start, gobind.Byte))
		}
	}
	slices.SortStableFunc(hidden, func(a, b *member) int { return int(a.offset - b.offset) })
	for len(hidden) > 0 {
		// A run is members that overlap. If they are all pointers, the collector may see it.
		runEnd, pointers, n := hidden[0].end(), true, 0
		for ; n < len(hidden) && hidden[n].offset < runEnd; n++ {
			runEnd = max(runEnd, hidden[n].end())
			pointers = pointers && hidden[n].place.Access == gobind.AccessAligned && hidden[n].place.Type.IsPointer()
		}
		fill("_", hidden[0].offset)
		if pointers {
			add("ptr", gobind.UnsafePointer)
		} else {
			fill("raw", runEnd)
		}
		hidden = hidden[n:]
	}
	fill("_", end)
	return fields
}
