package versions

import (
	"math"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// alike reports whether a type of the oldest and one of the newest mean the same
// to compiled code. A record behind a pointer only has to be the same record,
// since it answers for its own changes. One that is inPlace must keep its size too.
func (m *merger) alike(old, t *cdecl.Type, inPlace bool) bool {
	old, t = old.Underlying(), t.Underlying()
	if old.Kind != t.Kind {
		return false
	}
	switch old.Kind {
	case cdecl.KindPointer:
		return m.alike(old.Elem, t.Elem, false)
	case cdecl.KindArray, cdecl.KindVector, cdecl.KindComplex:
		return old.Len == t.Len && m.alike(old.Elem, t.Elem, true)
	case cdecl.KindFunc:
		a, b := old.Signature, t.Signature
		return a.Variadic == b.Variadic && a.Convention == b.Convention && m.alike(a.Result, b.Result, true) &&
			slices.EqualFunc(a.Params, b.Params, func(x, y *cdecl.Param) bool { return m.alike(x.Type, y.Type, true) })
	case cdecl.KindRecord:
		if m.records[t.Record] == nil && old.Record.Name == "" && t.Record.Name == "" && m.newest.names[&t.Record.Decl] == nil {
			m.records[t.Record] = old.Record
			m.compareRecords(old.Record, t.Record)
		}
		return m.records[t.Record] == old.Record && (!inPlace || old.Sizeof() == t.Sizeof())
	case cdecl.KindEnum:
		return m.enums[t.Enum] == old.Enum
	default:
		return old.Size == t.Size && old.Signed == t.Signed
	}
}

// bare spells t without the names of its parameters.
func bare(t *cdecl.Type) string {
	if t.Kind == cdecl.KindFunc {
		return symbols.BareSignature(t.Signature)
	}
	return t.String()
}

func sameValue(a, b cdecl.Value) bool {
	if a.Kind == cdecl.ValueInt {
		return a.Int.Cmp(b.Int) == 0
	}
	return a.String == b.String && math.Float64bits(a.Float) == math.Float64bits(b.Float)
}

func sameExpr(a, b *cdecl.Expr) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Op == b.Op && a.Operator == b.Operator && a.Param == b.Param && (a.Op != cdecl.OpConst || a.Int.Cmp(b.Int) == 0) &&
		a.Type.String() == b.Type.String() && slices.EqualFunc(a.Args, b.Args, sameExpr)
}
