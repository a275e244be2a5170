package shims

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// assertPrototypes asserts the type of each function and variable that Go reaches,
// and of the typedefs that those may be written with. macros has the library's.
func (b backEnd) assertPrototypes(macros map[string]*cdecl.Macro) {
	asserted := map[*cdecl.Decl]bool{}
	assert := func(name string, decl *cdecl.Decl, t *cdecl.Type) {
		if asserted[decl] {
			return
		}
		asserted[decl] = true
		if spelled, tags, ok := b.respell(t); ok {
			b.side.Assertions = append(b.side.Assertions, gobind.Assertion{
				Subject: name, Conditions: []string{"UCXGEN_HAS_TYPE(" + name + ", " + spelled + ")"},
				Tags: tags, OnlyGCC12: decl.VariesWith != "",
			})
		}
	}
	isHidden := func(name string) bool { return macros[name] != nil && !macros[name].FunctionLike }
	declared := map[*cdecl.Function]bool{}
	for _, f := range b.API.Facts.Table.Unit.Functions {
		declared[f] = true
	}
	for _, f := range b.Funcs {
		switch origin := f.Origin; {
		case origin.Callee != nil:
			assert(f.C, &origin.Callee.Decl, functionType(origin.Callee))
		case origin.Variable != nil:
			assert(f.C, &origin.Variable.Decl, origin.Variable.Type)
		case origin.Macro.Uses != nil:
			// A macro has no prototype, but takes its signature from what it calls.
			for _, called := range origin.Macro.Uses.Functions {
				if declared[called] && called.File.Own && called.Unavailable == "" && !isHidden(called.Name) {
					assert(called.Name, &called.Decl, functionType(called))
				}
			}
		}
	}
	for _, t := range b.Types {
		// The layout of a record or enum, or the use of a handle, is all that Go relies on.
		if t.Own() && t.Source != nil && t.Class != symbols.ClassRecord && t.Class != symbols.ClassHandle {
			for _, typedef := range t.Origin.Typedefs {
				if kind := typedef.Type.Kind; kind != cdecl.KindRecord && kind != cdecl.KindEnum && !isHidden(typedef.Name) {
					assert(typedef.Name, &typedef.Decl, typedef.Type)
				}
			}
		}
	}
}

// canAssert reports whether an assertion can check f's prototype. If not, the
// shim has to call it by name, so that the compiler checks the call instead.
func (b backEnd) canAssert(f *cdecl.Function) bool {
	_, _, ok := b.respell(functionType(f))
	return ok
}

func functionType(f *cdecl.Function) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindFunc, Signature: f.Signature}
}

// respell writes t out so that a compiler finds it to be the same type, provided
// that tags are declared before the headers. It fails for a type that nothing can
// name, such as a struct that is defined within a prototype.
func (b backEnd) respell(t *cdecl.Type) (spelled string, tags []string, ok bool) {
	r := respeller{table: b.API.Facts.Table}
	spelled = r.exact(t).String()
	slices.Sort(r.tags)
	return spelled, slices.Compact(r.tags), !r.failed
}

type respeller struct {
	table  *symbols.Table
	tags   []string
	failed bool
}

// exact returns a copy of t whose String leaves nothing out.
func (r *respeller) exact(t *cdecl.Type) *cdecl.Type {
	c := *t
	switch t.Kind {
	case cdecl.KindPointer:
		c.Elem = r.exact(t.Elem)
	case cdecl.KindArray:
		// Only the first length may be left out. One that varies matches any.
		if c.Elem = r.exact(t.Elem); c.Elem.Kind == cdecl.KindArray && c.Elem.Len < 0 {
			c.Elem.Len = 1
		}
	case cdecl.KindFunc:
		c.Signature = &cdecl.Signature{Result: r.exact(t.Signature.Result), Variadic: t.Signature.Variadic}
		for _, p := range t.Signature.Params {
			own := *p.Type
			own.Restrict = false // a parameter's own qualifiers do not count
			c.Signature.Params = append(c.Signature.Params, &cdecl.Param{Type: r.exact(&own)})
		}
		if convention := t.Signature.Convention; convention != "" {
			return verbatim(typeOf(typeOf(c.String())+" __attribute__(("+convention+"))"), t)
		}
	case cdecl.KindRecord, cdecl.KindEnum:
		c = *r.tagged(t)
	case cdecl.KindTypedef:
		// Package symbols calls one that a macro hides by what it stands for.
		if strings.HasPrefix(t.Typedef.Name, "__typeof__(") {
			c = *verbatim(typeOf(r.exact(t.Typedef.Type).String()), t)
		}
	default:
	}
	if t.ToNoReturn {
		c = *verbatim("UCXGEN_TO_NORETURN("+c.String()+")", t)
	}
	if t.ToConstFunction {
		c = *verbatim("UCXGEN_TO_CONST("+c.String()+")", t)
	}
	if t.Restrict {
		return verbatim(typeOf(c.String())+" __restrict", &cdecl.Type{})
	}
	return &c
}

func (r *respeller) tagged(t *cdecl.Type) *cdecl.Type {
	switch {
	case t.Kind == cdecl.KindRecord && t.Record.InPrototype, t.Kind == cdecl.KindEnum && (t.Enum.InPrototype || t.Enum.Int == nil):
		r.failed = true
	case strings.Contains(t.String(), cdecl.Unnamed):
		spelled := r.table.Spell(t)
		r.failed = r.failed || spelled == ""
		return verbatim(spelled, t)
	case t.Kind == cdecl.KindRecord:
		// A tag that a prototype is the first to mention would be that prototype's alone.
		r.tags = append(r.tags, t.Record.Spelling())
	}
	return t
}

// verbatim returns a type that is spelled as text, with the qualifiers of like.
func verbatim(text string, like *cdecl.Type) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindInt, Name: text, Const: like.Const, Volatile: like.Volatile, Atomic: like.Atomic}
}

func typeOf(spelled string) string { return "__typeof__(" + spelled + ")" }
