package shims

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

func (b backEnd) headersDigest() string {
	var digests strings.Builder
	for _, file := range b.API.Facts.Table.Unit.Files {
		digests.WriteString(file.Digest)
	}
	return shortHash(digests.String())
}

// planAssertions lists what the C compiler must find true of the installed
// headers, so that other headers fail the build instead of corrupting memory.
func (b backEnd) planAssertions() {
	unit := b.API.Facts.Table.Unit
	b.side.Digest = b.headersDigest()

	for _, c := range b.Constants {
		// A deprecated macro warns through a pragma, which nothing can silence.
		// One that describes the compiler would tie the package to it.
		if c.Sentinel == nil && !c.Origin.Object && !c.Source.Deprecated && c.Source.VariesWith == "" {
			b.assert(c.C, valueCondition(c.C, c.Origin.Value))
		}
	}
	macros := map[string]*cdecl.Macro{}
	for _, m := range unit.Macros {
		macros[m.Name] = m
	}
	b.assertPrototypes(macros)
	for _, t := range b.Types {
		if t.HasLayout() && t.Class != symbols.ClassAlias && (!t.Origin.Unnamed || t.Origin.TypeOf != "") {
			b.assertLayout(t, macros)
		}
	}
	slices.Sort(b.side.Undefine)
	b.side.Undefine = slices.Compact(b.side.Undefine)
}

// assert adds a condition, unless it is empty.
func (b backEnd) assert(subject, condition string) {
	if condition != "" {
		b.side.Assertions = append(b.side.Assertions, gobind.Assertion{Subject: subject, Conditions: []string{condition}})
	}
}

func (b backEnd) assertLayout(t *lower.Type, macros map[string]*cdecl.Macro) {
	name, c := t.C, t.Origin.CType
	if t.Origin.Unnamed {
		name = "__typeof__(" + t.Origin.TypeOf + ")"
	}
	conditions := []string{fmt.Sprintf("UCXGEN_TYPE(%s, %d, %d)", name, c.Sizeof(), c.Alignof())}
	for _, m := range t.Members {
		// A header may go on to define a member's name as a path to that member.
		if (macros[m.Name] != nil || !t.Own()) && m.Name != "defined" {
			b.side.Undefine = append(b.side.Undefine, m.Name)
		}
		if !m.BitField && m.Type.IsComplete() {
			conditions = append(conditions, fmt.Sprintf("UCXGEN_MEMBER(%s, %s, %d, %d)", name, m.Name, m.Start, m.Type.Sizeof()))
		} else if !m.BitField {
			conditions = append(conditions, fmt.Sprintf("__builtin_offsetof(%s, %s) == %d", name, m.Name, m.Start))
		}
	}
	b.side.LayoutAssertions = append(b.side.LayoutAssertions, gobind.Assertion{Subject: t.C, Conditions: conditions})
}

// valueCondition returns a C expression that says that name has the value v.
func valueCondition(name string, v cdecl.Value) string {
	switch {
	case v.Kind == cdecl.ValueInt && v.Int.IsInt64() && v.Int.Sign() < 0 && v.Int.Int64() != math.MinInt64:
		return fmt.Sprintf("(long)(%s) == %d", name, v.Int)
	case v.Kind == cdecl.ValueInt && v.Int.BitLen() <= 64:
		return fmt.Sprintf("(unsigned long)(%s) == %dul", name, lower.BitPattern(v.Int))
	case v.Kind == cdecl.ValueFloat && !math.IsNaN(v.Float) && !math.IsInf(v.Float, 0):
		return fmt.Sprintf("(%s) == %s", name, strconv.FormatFloat(v.Float, 'x', -1, 64))
	case v.Kind == cdecl.ValueString && v.Type.Underlying().Elem.Sizeof() == 1:
		return fmt.Sprintf("__builtin_strcmp(%s, %s) == 0", name, gobind.QuoteC(v.String))
	}
	return ""
}
