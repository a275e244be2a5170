package sema

import (
	"cmp"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// tagged returns the record or enum that a specifier names, declaring it if it
// is new. If the specifier defines it, the caller is to fill it in.
func (c *Checker) tagged(s *syntax.Tagged) *cdecl.Type {
	var t *cdecl.Type
	home := c.scope
	switch {
	case s.Tag == nil:
	case s.End == nil:
		t, home = c.lookupTag(s.Tag.Text), c.owner()
	default:
		t = home.tags[s.Tag.Text]
	}
	if t == nil {
		t = &cdecl.Type{Kind: cdecl.KindEnum, Enum: &cdecl.Enum{}}
		if s.Keyword.Text != "enum" {
			t = &cdecl.Type{Kind: cdecl.KindRecord, Record: &cdecl.Record{Union: s.Keyword.Text == "union"}}
		}
		*tagDecl(t) = c.newDecl(s.Tag, s.Keyword)
		c.addType(t)
		if s.Tag != nil {
			home.declareTag(s.Tag.Text, t)
		}
	}
	decl := tagDecl(t)
	switch {
	case (t.Kind == cdecl.KindEnum) != (s.Keyword.Text == "enum"), t.Kind == cdecl.KindRecord && t.Record.Union != (s.Keyword.Text == "union"):
		fail(s.Tag, "%s %s conflicts with %s", s.Keyword.Text, s.Tag.Text, t)
	case s.End != nil && c.defining[decl]:
		fail(s.Tag, "%s is defined twice; the first is at %s", t, decl.Pos)
	case s.End != nil:
		defined := c.newDecl(s.Tag, s.Keyword)
		decl.File, decl.Pos, c.defining[decl] = defined.File, defined.Pos, true
		decl.VariesWith = defined.VariesWith
	}
	return t
}

func tagDecl(t *cdecl.Type) *cdecl.Decl {
	if t.Kind == cdecl.KindEnum {
		return &t.Enum.Decl
	}
	return &t.Record.Decl
}

func (c *Checker) record(s *syntax.Record) *cdecl.Type {
	t := c.tagged(&s.Tagged)
	if s.End == nil {
		return t
	}
	r := t.Record
	r.InPrototype = c.amongParameters()
	var fields []layout.Field
	var blocked *obstacle
	for _, d := range s.Members { // each, for the tags and enumerators that it may declare
		blocked = cmp.Or(blocked, c.attempt(func() { fields = c.appendFields(fields, d) }))
	}
	if blocked == nil {
		blocked = c.attempt(func() { c.layOut(s, r, fields) })
	}
	if blocked != nil {
		*r = cdecl.Record{Decl: r.Decl, Union: r.Union, InPrototype: r.InPrototype, Unread: blocked.reason()}
		c.unreadTags[&r.Decl] = blocked
	}
	return t
}

// layOut completes a record.
func (c *Checker) layOut(s *syntax.Record, r *cdecl.Record, fields []layout.Field) {
	c.checkReadable()
	var a attributes
	c.readAttributes(&a, s.Attributes)
	a.refuseCopy()
	a.deprecate(&r.Decl)
	if a.byteOrder == "big-endian" || a.byteOrder == "" && s.End.BigEndian {
		r.Unsupported = "its scalars are stored big-endian (scalar_storage_order)"
	}
	userAligned := a.lastAlign != 0
	for i := range fields {
		fields[i].Packed = fields[i].Packed || a.packed
		r.Members = append(r.Members, fields[i].Member)
		userAligned = userAligned || fields[i].Align != 0 || c.isUserAligned(fields[i].Type)
	}
	checkMembers(r)
	if err := c.model.Record(r, fields, layout.Rules{Align: a.lastAlign, Pack: int64(s.End.Pack), Microsoft: a.microsoft}); err != nil {
		if a.microsoft {
			unsupported(s.Keyword, "%v", err)
		}
		fail(s.Keyword, "%v", err)
	}
	for _, f := range fields {
		c.noteMemberAlign(f, int64(s.End.Pack))
	}
	r.Complete, c.userAligned[r] = true, userAligned
	for _, typedef := range c.earlyAligned[r] {
		typedef.Align = max(typedef.Align, r.Align)
	}
}

// noteMemberAlign remembers what __alignof__ gives for a member, if not its type's.
func (c *Checker) noteMemberAlign(f layout.Field, pack int64) {
	if align := f.Alignment(pack); align != f.Type.Alignof() {
		c.memberAligns[f.Member] = align
	}
}

// isUserAligned reports whether an attribute had a say in the alignment of t.
func (c *Checker) isUserAligned(t *cdecl.Type) bool {
	switch t.Kind {
	case cdecl.KindVector:
		return t.Align != t.Size
	case cdecl.KindTypedef:
		return t.Align != 0 || t.Typedef.Align != 0 || c.isUserAligned(t.Typedef.Type)
	case cdecl.KindArray:
		return t.Align != 0 || c.isUserAligned(t.Elem)
	case cdecl.KindRecord:
		return t.Align != 0 || c.userAligned[t.Record]
	default:
		return t.Align > layout.BiggestAlign
	}
}

func (c *Checker) appendFields(fields []layout.Field, d *syntax.Declaration) []layout.Field {
	base := c.specifiedType(d)
	c.documentTag(d, base)
	if len(d.Declarators) == 0 && d.Record != nil && d.Record.Tag == nil {
		c.needLayout(base, d.First)
		// Of the attributes on an anonymous member, gcc obeys only _Alignas.
		var a attributes
		for i := range d.Attributes {
			if d.Attributes[i].Name == syntax.Alignas {
				c.readAttributes(&a, d.Attributes[i:i+1])
			}
		}
		m := &cdecl.Member{Decl: c.newDecl(nil, d.Record.Keyword), Type: base}
		c.document(&m.Decl, d.First, d.Last)
		return append(fields, layout.Field{Member: m, Align: a.maxAlign})
	}
	for _, declarator := range d.Declarators {
		t, a := c.declaredType(d, declarator, base)
		a.refuseCopy()
		c.needLayout(t, declarator.Last)
		m := &cdecl.Member{Decl: c.newDecl(declarator.Name, declarator.Last), Type: t}
		if declarator.Width != nil {
			m.BitField, m.Width = true, c.width(declarator, t)
		}
		a.deprecate(&m.Decl)
		c.document(&m.Decl, d.First, declarator.Last)
		fields = append(fields, layout.Field{Member: m, Align: a.maxAlign, Packed: a.packed})
	}
	return fields
}

func (c *Checker) width(declarator *syntax.Declarator, t *cdecl.Type) int {
	width, integer := c.size(declarator.Width, "a bit-field's width"), t.Integer()
	switch {
	case integer == nil:
		fail(declarator.Last, "a bit-field cannot have type %s", t)
	case width > 8*integer.Size, width > 1 && integer.Kind == cdecl.KindBool:
		fail(declarator.Last, "%d bits are too many for a bit-field of type %s", width, t)
	case width == 0 && declarator.Name != nil:
		fail(declarator.Name, "the bit-field %s has no bits", declarator.Name.Text)
	}
	return int(width)
}

func checkMembers(r *cdecl.Record) {
	for i, m := range r.Members {
		u := m.Type.Underlying()
		flexible := u.Kind == cdecl.KindArray && u.Elem.IsComplete() && i == len(r.Members)-1 && !r.Union
		if !m.Type.IsComplete() && !flexible {
			panic(diag.Errorf(m.Pos, "the member %s has the incomplete type %s", m.Name, m.Type))
		}
	}
	checkNames(r, make(map[string]bool, len(r.Members)))
}

func checkNames(r *cdecl.Record, seen map[string]bool) {
	for _, m := range r.Members {
		switch {
		case m.Name == "" && !m.BitField:
			checkNames(m.Type.Record, seen)
		case m.Name != "" && seen[m.Name]:
			panic(diag.Errorf(m.Pos, "the member %s is declared twice", m.Name))
		}
		seen[m.Name] = true
	}
}

// memberOf is findMember for a type, and fails if there is no such member.
func (c *Checker) memberOf(t *cdecl.Type, name *scan.Token) (m *cdecl.Member, offset int64) {
	c.needLayout(t, name)
	if record := t.Underlying().Record; record != nil && record.Complete {
		m, offset = findMember(record, name)
	}
	if m == nil {
		fail(name, "%s has no member %s", t, name.Text)
	}
	return m, offset
}

// findMember returns the member that name reaches, and its offset in r.
func findMember(r *cdecl.Record, name *scan.Token) (*cdecl.Member, int64) {
	for _, m := range r.Members {
		if m.Name == name.Text {
			return m, m.Offset
		}
		if m.Name == "" && !m.BitField {
			if inner, offset := findMember(m.Type.Record, name); inner != nil {
				return inner, m.Offset + offset
			}
		}
	}
	return nil, 0
}
