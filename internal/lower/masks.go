package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// planMask gives each member that a bit of the mask guards a setter that sets that bit.
func (p planner) planMask(t *Type, mask rules.Mask) {
	holder, enum := memberCalled(t.Members, mask.Member), p.types[mask.Enum]
	if holder == nil || enum == nil || holder.Place.Type.Named != enum.Named {
		return
	}
	p.completeType(enum)
	t.Findings = append(t.Findings, rules.Fact{Text: "mask " + mask.Member, At: mask.At})
	guarded := guardedMembers(mask, enum, slices.DeleteFunc(slices.Clone(t.Members), func(m *Member) bool { return m == holder }))
	for _, name := range slices.Sorted(maps.Keys(mask.Bits)) {
		if !slices.ContainsFunc(enum.Constants, func(c *symbols.Constant) bool { return c.C == name }) {
			p.unmatched(mask.At, "%s has no constant %s", enum.C, name)
		}
	}
	for _, bit := range enum.Named.Enum.Constants {
		paths, ok := guarded[bit.CName]
		if isOneBit := bit.Int.Sign() > 0 && int(bit.Int.TrailingZeroBits()) == bit.Int.BitLen()-1; isOneBit && !ok {
			p.refuse(mask.At, "%s matches no member of %s: give it one in bits, or [] if it has none", bit.CName, t.C)
		}
		for _, path := range paths {
			if !guard(t, strings.Split(path, "."), gobind.Mark{Mask: holder.Place, Bit: bit}) {
				p.unmatched(mask.At, "%s has no member %s that can be set, for %s", t.C, path, bit.CName)
			}
		}
	}
}

// guardedMembers maps each bit to the members that it guards: those that the rule
// gives, or else the one whose name is the most words from the end of the bit's.
// Of several bits that end in one member's name, the shortest has it.
func guardedMembers(mask rules.Mask, enum *Type, members []*Member) map[string][]string {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	free := map[string]string{}
	for _, m := range members {
		free[fold(m.Name)] = m.Name
	}
	guarded := map[string][]string{}
	maps.Copy(guarded, mask.Bits)
	bits := slices.Clone(enum.Constants)
	slices.SortStableFunc(bits, func(a, b *symbols.Constant) int { return len(a.C) - len(b.C) })
	for _, bit := range bits {
		_, given := guarded[bit.C]
		for rest, more := bit.C, !given; more; _, rest, more = strings.Cut(rest, "_") {
			if name, ok := free[fold(rest)]; ok {
				guarded[bit.C] = []string{name}
				delete(free, fold(rest))
				break
			}
		}
	}
	return guarded
}

// guard makes the setters of the member at path set mark, and reports whether there is one.
func guard(t *Type, path []string, mark gobind.Mark) bool {
	m := memberCalled(t.Members, path[0])
	if m == nil {
		return false
	}
	place := placeAlong(m, path[1:], t.Named.Record)
	if place == nil || place.Access == gobind.AccessFlexible {
		return false
	}
	sets := func(a Method) bool {
		return (a.Operation == gobind.Set || a.Operation == gobind.SetString) && slices.Equal(a.Path, path[1:])
	}
	if !slices.ContainsFunc(m.Methods, func(a Method) bool { return sets(a) && a.Operation == gobind.Set }) {
		m.addMethod(gobind.Set, place, path[1:]...)
	}
	for _, a := range m.Methods {
		if sets(a) {
			a.Marks = append(a.Marks, mark)
		}
	}
	if m.MaskBit == "" {
		m.MaskBit = mark.Bit.CName
	}
	return true
}

// placeAlong returns the place, within record, of the member that path leads to from m.
func placeAlong(m *Member, path []string, record *gobind.Record) *gobind.Place {
	place := m.Place
	for _, name := range path {
		if m.record == nil {
			return nil
		}
		if m = memberCalled(m.record.Members, name); m == nil {
			return nil
		}
		inner := *m.Place
		inner.Offset, inner.Field = place.Offset+m.Start, nil
		if inner.Access == gobind.AccessField || inner.Access == gobind.AccessAligned {
			if inner.Access = gobind.AccessAligned; place.Access == gobind.AccessBytes || !isAligned(&inner, record) {
				inner.Access = gobind.AccessBytes
			}
		}
		place = &inner
	}
	return place
}
