package lower

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// planAssertions lists what the C compiler must find true of the installed
// headers, so that other headers fail the build instead of corrupting memory.
func (l *lowering) planAssertions() {
	side := &l.pkg.C
	side.Prefix = "ucxgen_" + shortHash(l.ImportPath+" "+l.pkg.Name) + "_"
	byName := func(a, b *gobind.Shim) int { return strings.Compare(a.Name, b.Name) }
	slices.SortFunc(side.Shims, byName)
	slices.SortFunc(side.Dispatchers, byName)
	if l.loads() {
		return
	}
	var digests strings.Builder
	for _, file := range l.Unit.Files {
		digests.WriteString(file.Digest)
	}
	side.Digest = shortHash(digests.String())

	for _, c := range l.constants {
		// A deprecated macro warns through a pragma, which nothing can silence.
		if c.bound && !c.object && !c.source.Deprecated {
			if condition := valueCondition(c.C, c.value); condition != "" {
				side.Assertions = append(side.Assertions, gobind.Assertion{Subject: c.C, Conditions: []string{condition}})
			}
		}
	}
	for _, f := range l.functions {
		// Nothing else checks a call through an address against its prototype.
		if f.bound && f.out.Callee == gobind.CalleeLinked && f.callee != nil && !f.Variant && canRespell(f.callee) {
			condition := "__builtin_types_compatible_p(__typeof__(" + f.C + "), " + bareSignature(f.callee.Signature) + ")"
			side.Assertions = append(side.Assertions, gobind.Assertion{Subject: f.C, Conditions: []string{condition}})
		}
	}
	macros := map[string]bool{}
	for _, m := range l.Unit.Macros {
		macros[m.Name] = true
	}
	for _, d := range l.types {
		if d.bound && d.imported == nil && d.hasLayout() && d.class != classAlias && (!d.Unnamed || d.TypeOf != "") {
			l.assertLayout(d, macros)
		}
	}
	slices.Sort(side.Undefine)
	side.Undefine = slices.Compact(side.Undefine)
}

func (l *lowering) assertLayout(d *typeDecl, macros map[string]bool) {
	side, name := &l.pkg.C, d.C
	if d.Unnamed {
		name = "__typeof__(" + d.TypeOf + ")"
	}
	conditions := []string{fmt.Sprintf("UCXGEN_TYPE(%s, %d, %d)", name, d.ctype.Sizeof(), d.ctype.Alignof())}
	for _, m := range d.members {
		// A header may go on to define a member's name as a path to that member.
		if (macros[m.Name] || !d.own()) && m.Name != "defined" {
			side.Undefine = append(side.Undefine, m.Name)
		}
		if !m.BitField && m.Type.IsComplete() {
			conditions = append(conditions, fmt.Sprintf("UCXGEN_MEMBER(%s, %s, %d, %d)", name, m.Name, m.offset, m.Type.Sizeof()))
		} else if !m.BitField {
			conditions = append(conditions, fmt.Sprintf("__builtin_offsetof(%s, %s) == %d", name, m.Name, m.offset))
		}
	}
	side.LayoutAssertions = append(side.LayoutAssertions, gobind.Assertion{Subject: d.C, Conditions: conditions})
}

// valueCondition returns a C expression that says that name has the value v.
func valueCondition(name string, v cdecl.Value) string {
	switch {
	case v.Kind == cdecl.ValueInt && v.Int.IsInt64() && v.Int.Sign() < 0 && v.Int.Int64() != math.MinInt64:
		return fmt.Sprintf("(long)(%s) == %d", name, v.Int)
	case v.Kind == cdecl.ValueInt && v.Int.BitLen() <= 64:
		return fmt.Sprintf("(unsigned long)(%s) == %dul", name, bitPattern(v.Int))
	case v.Kind == cdecl.ValueFloat && !math.IsNaN(v.Float) && !math.IsInf(v.Float, 0):
		return fmt.Sprintf("(%s) == %s", name, strconv.FormatFloat(v.Float, 'x', -1, 64))
	case v.Kind == cdecl.ValueString && v.Type.Underlying().Elem.Sizeof() == 1:
		return fmt.Sprintf("__builtin_strcmp(%s, %s) == 0", name, gobind.QuoteC(v.String))
	}
	return ""
}

func bareSignature(s *cdecl.Signature) string {
	bare := *s
	bare.Params = nil
	for _, p := range s.Params {
		bare.Params = append(bare.Params, &cdecl.Param{Type: p.Type})
	}
	return bare.Declare("")
}

// canRespell reports whether writing out the type of f gives that same type. It
// may not for a tag that the prototype itself declares, nor for a function or pointer
// that a parameter points to, whose attributes and restrict cdecl does not hold.
func canRespell(f *cdecl.Function) bool {
	plain := func(t *cdecl.Type) bool {
		if t.Kind == cdecl.KindPointer {
			t = t.Elem
		}
		switch t.Kind {
		case cdecl.KindRecord:
			r := t.Record
			return r.File != f.File || r.Pos.Line < f.Pos.Line
		default:
			return t.Elem == nil && t.Kind != cdecl.KindFunc
		}
	}
	return !strings.Contains(f.Signature.Declare(""), cdecl.Unnamed) && plain(f.Signature.Result) && !slices.ContainsFunc(f.Signature.Params, func(p *cdecl.Param) bool { return !plain(p.Type) })
}
