package symbols

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// site is a place where a type is written, such as member "range" of struct table.
type site struct {
	parent *Symbol
	source *cdecl.Decl
	path   []string // the members and parameters from parent on
	expr   string   // a C expression of the type; empty if there can be none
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

// valueOf returns a C expression of the named type.
func valueOf(typeName string) string { return "(*(" + typeName + " *)0)" }

// nameUnnamedTypes ties each record, enum and function type that has no name to
// the member, parameter or variable that declares it.
func (t *Table) nameUnnamedTypes() {
	for _, typ := range slices.Clone(t.Types) {
		if typ.C == "" || typ.Imported != nil {
			continue
		}
		at := site{parent: &typ.Symbol, source: typ.Source, expr: valueOf(typ.C)}
		if typ.Class == ClassAlias || typ.Class == ClassDefined {
			t.visit(typ.CType.Typedef.Type, at)
		} else {
			t.visitInside(typ, at)
		}
	}
	for _, f := range t.Functions {
		if f.Variable != nil {
			t.visit(f.Variable.Type, site{parent: &f.Symbol, source: f.Source, expr: f.C})
		} else if f.Signature != nil {
			t.visitSignature(f.Signature, site{parent: &f.Symbol, source: f.Source})
		}
	}
	// A rule may name a typedef that no declaration uses.
	for _, td := range t.Unit.Typedefs {
		t.visit(TypedefType(td), site{})
	}
	// What is left is a list of constants, or members that belong to their parent.
	for _, typ := range t.Types {
		if typ.C == "" {
			for _, c := range typ.Enumerators {
				c.Enum = nil
			}
		}
	}
}

func (t *Table) visit(c *cdecl.Type, at site) {
	switch c.Kind {
	case cdecl.KindPointer:
		t.visit(c.Elem, at.step("", "(*"+at.expr+")"))
	case cdecl.KindArray:
		t.visit(c.Elem, at.step("", at.expr+"[0]"))
	case cdecl.KindTypedef:
		if td := c.Typedef; t.byName[td.Name] == nil {
			t.visit(td.Type, at) // a macro hides it
		} else if t.byTypedef[td] == nil && !td.File.Own {
			// A typedef of another library has no symbol here to be the parent.
			parent := newSymbol("", td.Name, &td.Decl)
			t.visit(td.Type, site{parent: &parent, source: &td.Decl, expr: valueOf(td.Name)})
		}
	case cdecl.KindRecord, cdecl.KindEnum, cdecl.KindFunc:
		if c.Atomic {
			at.expr = "" // its type is aligned otherwise than the plain one
		}
		if typ := t.declare(c); typ.C == "" {
			t.nameAfterSite(typ, at)
		}
	default:
	}
}

func (t *Table) nameAfterSite(typ *Type, at site) {
	path := strings.Join(at.path, ".")
	if path == "" {
		path = "*"
	}
	typ.Parent, typ.Path = at.parent, at.path
	typ.C, typ.Unnamed, typ.TypeOf = at.parent.C+"."+path, true, at.expr
	typ.Stem = typ.C
	for _, spelling := range at.parent.Spellings {
		typ.Spellings = append(typ.Spellings, spelling+"."+path)
	}
	if typ.Source == nil {
		typ.Source = &cdecl.Decl{File: at.source.File, Pos: at.source.Pos}
	}
	t.visitInside(typ, site{parent: &typ.Symbol, source: typ.Source, expr: at.expr})
}

func (t *Table) visitInside(typ *Type, at site) {
	switch typ.Class {
	case ClassRecord:
		for _, m := range Members(typ.Record()) {
			inner := at.step(m.Name, at.expr+"."+m.Name)
			if m.BitField {
				inner.expr = "" // C has no typeof for one
			}
			t.visit(m.Type, inner)
		}
	case ClassCallback:
		t.visitSignature(typ.Signature(), site{parent: at.parent, source: at.source})
	default:
	}
}

func (t *Table) visitSignature(s *cdecl.Signature, at site) {
	t.visit(s.Result, at.step("result", ""))
	for i, p := range s.Params {
		t.visit(p.Type, at.step(ParamName(s, i), ""))
	}
}
