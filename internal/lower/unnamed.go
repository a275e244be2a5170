package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// site is a place where a type is written.
type site struct {
	parent *entry
	source *cdecl.Decl
	path   []string
	expr   string // a C expression of the type; empty if there can be none
}

func (s site) step(name, expr string) site {
	if s.expr == "" {
		expr = ""
	}
	s.expr = expr
	if name != "" {
		s.path = append(slices.Clip(s.path), name)
	}
	return s
}

// nameUnnamedTypes ties each record, enum and function type that has no name to
// the member, parameter or variable that declares it.
func (l *lowering) nameUnnamedTypes() {
	for _, d := range slices.Clone(l.types) {
		if d.C == "" || d.imported != nil {
			continue
		}
		at := site{parent: &d.entry, source: d.source, expr: "(*(" + d.C + " *)0)"}
		if d.class == classAlias || d.class == classDefined {
			l.visit(d.ctype.Typedef.Type, at)
		} else {
			l.visitInside(d, at)
		}
	}
	for _, f := range l.functions {
		if f.variable != nil {
			l.visit(f.variable.Type, site{parent: &f.entry, source: f.source, expr: f.C})
		} else if f.signature != nil {
			l.visitSignature(f.signature, site{parent: &f.entry, source: f.source})
		}
	}
	// What is left is a list of constants, or members that belong to their parent.
	for _, d := range l.types {
		if d.C == "" {
			for _, c := range d.constants {
				c.enum = nil
			}
		}
	}
}

func (l *lowering) visit(t *cdecl.Type, at site) {
	switch t.Kind {
	case cdecl.KindPointer:
		l.visit(t.Elem, at.step("", "(*"+at.expr+")"))
	case cdecl.KindArray:
		l.visit(t.Elem, at.step("", at.expr+"[0]"))
	case cdecl.KindTypedef:
		// A typedef of another library has no declaration here to be the parent.
		if td := t.Typedef; l.byName[td.Name] == nil {
			l.visit(td.Type, at) // a macro hides it
		} else if l.byTypedef[td] == nil && !td.File.Own {
			stranger := newEntry("", nameType, td.Name, &td.Decl)
			l.visit(td.Type, site{parent: &stranger, source: &td.Decl, expr: "(*(" + td.Name + " *)0)"})
		}
	case cdecl.KindRecord, cdecl.KindEnum, cdecl.KindFunc:
		if t.Atomic {
			at.expr = "" // its type is aligned otherwise than the plain one
		}
		if d := l.declOf(t); d.C == "" {
			l.adopt(d, at)
		}
	default:
	}
}

func (l *lowering) adopt(d *typeDecl, at site) {
	path := strings.Join(at.path, ".")
	if path == "" {
		path = "*"
	}
	d.parent, d.parentPath = at.parent, at.path
	d.C, d.Unnamed, d.TypeOf = at.parent.C+"."+path, true, at.expr
	d.stem = d.C
	for _, spelling := range at.parent.spellings {
		d.spellings = append(d.spellings, spelling+"."+path)
	}
	if d.source == nil {
		d.source = &cdecl.Decl{File: at.source.File, Pos: at.source.Pos}
	}
	l.visitInside(d, site{parent: &d.entry, source: d.source, expr: at.expr})
}

func (l *lowering) visitInside(d *typeDecl, at site) {
	switch d.class {
	case classRecord:
		for _, m := range flatten(d.ctype.Underlying().Record) {
			inner := at.step(m.Name, at.expr+"."+m.Name)
			if m.BitField {
				inner.expr = "" // C has no typeof for one
			}
			l.visit(m.Type, inner)
		}
	case classCallback:
		l.visitSignature(d.signature(), site{parent: at.parent, source: at.source})
	default:
	}
}

func (l *lowering) visitSignature(s *cdecl.Signature, at site) {
	l.visit(s.Result, at.step("result", ""))
	for i, p := range s.Params {
		l.visit(p.Type, at.step(paramName(p, i), ""))
	}
}

func paramName(p *cdecl.Param, index int) string {
	if p.Name == "" {
		return "arg" + strconv.Itoa(index+1)
	}
	return p.Name
}

// signature returns the function type of a callback.
func (d *typeDecl) signature() *cdecl.Signature {
	t := d.ctype.Underlying()
	if t.Kind == cdecl.KindPointer {
		t = t.Elem.Underlying()
	}
	return t.Signature
}
