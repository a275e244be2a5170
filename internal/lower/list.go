package lower

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/manifest"
)

// listDeclarations puts what is bound into the package, and into the manifest
// along with what was skipped.
func (l *lowering) listDeclarations() {
	for _, d := range l.sortedTypes() {
		l.pkg.Types = append(l.pkg.Types, d.named)
		l.describeType(d)
		for _, spelling := range d.spellings {
			if _, taken := l.out.types[spelling]; d.class != classAlias && (!taken || spelling == d.C) {
				l.out.types[spelling] = d
			}
		}
	}
	for td, d := range l.statusPointers {
		if d.bound {
			l.out.statusPointers[td.Name] = d.home()
		}
	}
	for _, c := range l.constants {
		if c.bound {
			if c.enum == nil {
				l.pkg.Constants = append(l.pkg.Constants, c.out)
			}
			l.describeConstant(c)
		}
	}
	for _, f := range l.functions {
		if f.variable != nil {
			f.CType = f.variable.Type.String()
		} else if f.signature != nil {
			f.CType = f.signature.Declare(f.C)
		}
		if f.bound {
			l.pkg.Funcs = append(l.pkg.Funcs, f.out)
			f.GoType = f.out.Spell(l.pkg)
		}
	}
	for _, e := range l.entries() {
		if e.C != "" && (e.bound || e.Skipped != "" && (e.own() || e.Kind == manifest.Function)) {
			if e.source != nil {
				e.Header = e.source.File.Name
			}
			l.out.Decls = append(l.out.Decls, e.Decl)
		}
	}
}

// sortedTypes returns the types that the package declares, in the order of the headers.
func (l *lowering) sortedTypes() []*typeDecl {
	order := map[*cdecl.File]int{}
	for i, file := range l.Unit.Files {
		order[file] = i + 1
	}
	position := func(d *typeDecl) (file, line int) {
		if d.source == nil {
			return 0, 0
		}
		return order[d.source.File], d.source.Pos.Line
	}
	var types []*typeDecl
	for _, d := range l.types {
		if d.bound && d.imported == nil {
			types = append(types, d)
		}
	}
	slices.SortStableFunc(types, func(a, b *typeDecl) int {
		fileA, lineA := position(a)
		fileB, lineB := position(b)
		return cmp.Or(fileA-fileB, lineA-lineB)
	})
	return types
}

func (l *lowering) describeType(d *typeDecl) {
	named := d.named
	if named.Underlying != nil {
		d.GoType = named.Underlying.Spell(l.pkg)
	}
	if named.Alias {
		d.GoType = "= " + d.GoType
	}
	if d.source != nil && d.Kind == manifest.Typedef && d.ctype.Kind == cdecl.KindTypedef {
		d.CType = d.ctype.Underlying().String()
	}
	if d.class == classCallback {
		d.CType = d.signature().Declare("(*)")
	}
	if named.Callback != nil {
		d.Callback = named.Callback.New.Spell(l.pkg)
	}
	if named.New != nil {
		d.New = named.New.Name
	}
	d.Handle = d.class == classHandle && d.Kind == manifest.Record
	if d.hasLayout() && !d.Handle {
		d.Size = d.ctype.Sizeof()
		// An attribute can align a scalar in a way that no Go scalar is.
		if goAlign(d.ctype) == named.Type().Align() || d.Widened {
			d.Align = d.ctype.Alignof()
		}
	}
	if u := d.ctype.Underlying(); d.Kind == manifest.Enum {
		d.Signed = named.Underlying.Signed
	} else if d.class == classRecord {
		d.Union = u.Record.Union
	}
	for _, m := range d.members {
		d.Members = append(d.Members, l.describeMember(m))
		for _, a := range m.methods {
			named.Record.Accessors = append(named.Record.Accessors, a.Accessor)
		}
	}
}

func (l *lowering) describeMember(m *member) manifest.Member {
	line := manifest.Member{
		C: m.Name, CType: m.Type.String(), GoType: m.place.Type.Spell(l.pkg), Offset: m.offset,
		Flexible: m.place.Access == gobind.AccessFlexible, Mask: m.mask,
	}
	if m.BitField {
		line.Bit, line.Width = m.Bit, m.Width
	} else {
		line.Size = m.Type.Sizeof()
	}
	if m.place.Field != nil {
		line.Go = m.goName
	}
	for _, a := range m.methods {
		switch {
		case a.Operation == gobind.GetPointer:
			line.Get, line.GoType = a.Name, "*"+line.GoType
		case a.Operation == gobind.Get && line.Flexible:
			line.Get, line.GoType = a.Name, "[]"+line.GoType
		case a.Operation == gobind.Get:
			line.Get = a.Name
		case a.Operation == gobind.Set && len(a.path) == 0:
			line.Set = a.Name
		}
	}
	return line
}

func (l *lowering) describeConstant(c *constant) {
	c.CType = c.value.Type.String()
	if c.out.Type != nil {
		c.GoType = c.out.Type.Spell(l.pkg)
	}
	switch v := c.value; v.Kind {
	case cdecl.ValueString:
		c.Value, c.ValueKind = strconv.Quote(v.String), manifest.StringValue
	case cdecl.ValueFloat:
		c.Value, c.ValueKind = strconv.FormatFloat(v.Float, 'x', -1, 64), manifest.FloatValue
		if c.out.Func {
			c.GoType = "func() " + c.GoType
		}
	case cdecl.ValueInt:
		if c.Value = v.Int.String(); v.Type.Underlying().Kind == cdecl.KindPointer {
			c.ValueKind = manifest.PointerValue
		}
	}
}
