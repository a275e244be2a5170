package lower

import (
	"slices"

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
	if d.planned || !d.bound || d.imported != nil || d.class != classRecord {
		return
	}
	d.planned = true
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
		m.place = l.placeOf(d, m)
	}
	record.Fields = layOut(d.members, record)
	for _, m := range d.members {
		switch kind := m.place.Type.Underlying().Kind; {
		case m.place.Access == gobind.AccessField:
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
	for _, mask := range d.masks {
		l.planMask(d, mask)
	}
}

// placeOf says how to reach m, a member of d.
func (l *lowering) placeOf(d *typeDecl, m *member) *gobind.Place {
	retype, what := d.retypes[m.Name], d.C+"."+m.Name
	u := m.Type.Underlying()
	p := &gobind.Place{Offset: m.offset}
	flexible := u.Kind == cdecl.KindArray && u.Len <= 0 && u.Elem.Sizeof() > 0
	if flexible {
		p.Type = l.retypedElement(u.Elem, retype, what)
	} else {
		p.Type = l.memberType(m, retype, what)
	}
	// What follows depends on whether the records within hold pointers.
	if inner := elementOf(m.Type).Underlying(); inner.Kind == cdecl.KindRecord {
		l.planRecord(l.byRecord[inner.Record])
	}
	aligned := isAligned(p, d.named.Record)
	switch integer := m.Type.Integer(); {
	case flexible:
		if p.Access = gobind.AccessFlexible; !aligned && p.Type.HasPointers() {
			p.Type = opaqueBytes(u.Elem) // Go cannot have a misaligned pointer
		}
	case m.BitField:
		p.Access, p.Bit, p.Width, p.Signed = gobind.AccessBits, m.Bit, m.Width, integer.Signed
		if integer.Size > gobind.WordSize && m.Width <= 64 {
			p.Type = gobind.Integer(gobind.WordSize, integer.Signed)
		}
	case p.Type.Size() != m.Type.Sizeof() || retype.ctype != nil && p.Type == gobind.Bool:
		p.Access, p.Width, p.Signed = gobind.AccessBits, int(8*integer.Size), integer.Signed && p.Type.Underlying().Signed
	case p.Type.Size() == 0:
		// As a last field it would make Go pad, and its address may lie past the end.
		p.Access, p.Offset = gobind.AccessBytes, 0
	case !aligned:
		p.Access = gobind.AccessBytes
	case m.shared:
		p.Access = gobind.AccessAligned
	default:
		p.Access, p.Field = gobind.AccessField, &gobind.Field{CName: m.Name, Type: p.Type, Offset: m.offset}
	}
	return p
}

func isAligned(p *gobind.Place, in *gobind.Record) bool {
	return p.Type.Align() <= in.Align && p.Offset%p.Type.Align() == 0
}

func (l *lowering) memberType(m *member, r retype, what string) *gobind.Type {
	if r.ctype == nil {
		return l.goType(m.Type)
	}
	if m.Type.Underlying().Kind == cdecl.KindArray {
		return l.retypedArray(m.Type, r, what)
	}
	t, width := l.retyped(m.Type, r, what), 8*m.Type.Sizeof()
	if m.BitField {
		width = int64(m.Width)
	}
	if t.IsInteger() && 8*t.Size() < width {
		l.complain(r.at, "%s is wider than this type, so reading it would lose bits", what)
		return l.goType(m.Type)
	}
	if m.Type.Integer() != nil && !l.holdsEveryValue(width, t, r, what) {
		return l.goType(m.Type)
	}
	return t
}

func (l *lowering) retypedArray(t *cdecl.Type, r retype, what string) *gobind.Type {
	u := t.Underlying()
	if u.Elem.Underlying().Kind == cdecl.KindArray {
		return gobind.ArrayOf(u.Len, l.retypedArray(u.Elem, r, what))
	}
	return gobind.ArrayOf(u.Len, l.retypedElement(u.Elem, r, what))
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

func memberCalled(members []*member, name string) *member {
	if i := slices.IndexFunc(members, func(m *member) bool { return m.Name == name }); i >= 0 {
		return members[i]
	}
	return nil
}
