package lower

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// planMask gives each member that a bit of the mask guards a setter that sets that bit.
func (l *lowering) planMask(d *typeDecl, k mask) {
	holder := memberCalled(d.members, k.Member)
	if holder == nil || holder.place.Type.Named != k.enum.named {
		return
	}
	d.Rules = append(d.Rules, "mask "+k.Member)
	guarded := guardedMembers(k, slices.DeleteFunc(slices.Clone(d.members), func(m *member) bool { return m == holder }))
	for _, name := range sortedKeys(k.Bits) {
		if !slices.ContainsFunc(k.enum.constants, func(c *constant) bool { return c.C == name }) {
			l.missing(k.at, "%s has no constant %s", k.Enum, name)
		}
	}
	for _, bit := range k.enum.constants {
		if k.enum.named.Package != l.pkg && !bit.bound {
			continue // the package that has the enum excludes it
		}
		paths, ok := guarded[bit.C]
		if !ok && bit.value.Int.Sign() > 0 && int(bit.value.Int.TrailingZeroBits()) == bit.value.Int.BitLen()-1 {
			l.complain(k.at, "%s matches no member of %s: give it one in bits, or [] if it has none", bit.C, d.C)
		}
		for _, path := range paths {
			if !l.guard(d, strings.Split(path, "."), gobind.Mark{Mask: holder.place, Bit: l.bindConstant(bit)}) {
				l.missing(k.at, "%s has no member %s that can be set, for %s", d.C, path, bit.C)
			}
		}
	}
}

// guardedMembers maps each bit to the members that it guards: those that the rule
// gives, or else the one whose name is the most words from the end of the bit's.
// Of several bits that end in one member's name, the shortest has it.
func guardedMembers(k mask, members []*member) map[string][]string {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	free := map[string]string{}
	for _, m := range members {
		free[fold(m.Name)] = m.Name
	}
	guarded := map[string][]string{}
	for bit, paths := range k.Bits {
		guarded[bit] = paths
	}
	bits := slices.Clone(k.enum.constants)
	slices.SortStableFunc(bits, func(a, b *constant) int { return len(a.C) - len(b.C) })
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
func (l *lowering) guard(d *typeDecl, path []string, mark gobind.Mark) bool {
	m := memberCalled(d.members, path[0])
	if m == nil {
		return false
	}
	place := l.placeAlong(m, path[1:], d.named.Record)
	if place == nil || place.Access == gobind.AccessFlexible {
		return false
	}
	sets := func(a method) bool {
		return (a.Operation == gobind.Set || a.Operation == gobind.SetString) && slices.Equal(a.path, path[1:])
	}
	if !slices.ContainsFunc(m.methods, func(a method) bool { return sets(a) && a.Operation == gobind.Set }) {
		m.addMethod(gobind.Set, place, path[1:]...)
	}
	for _, a := range m.methods {
		if sets(a) {
			a.Marks = append(a.Marks, mark)
		}
	}
	if m.mask == "" {
		m.mask = mark.Bit.CName
	}
	return true
}

// placeAlong returns the place, within record, of the member that path leads to from m.
func (l *lowering) placeAlong(m *member, path []string, record *gobind.Record) *gobind.Place {
	place := m.place
	for _, name := range path {
		u := m.Type.Underlying()
		if u.Kind != cdecl.KindRecord {
			return nil
		}
		if m = memberCalled(l.byRecord[u.Record].home().members, name); m == nil {
			return nil
		}
		inner := *m.place
		inner.Offset, inner.Field = place.Offset+m.offset, nil
		if inner.Access == gobind.AccessField || inner.Access == gobind.AccessAligned {
			if inner.Access = gobind.AccessAligned; place.Access == gobind.AccessBytes || !isAligned(&inner, record) {
				inner.Access = gobind.AccessBytes
			}
		}
		place = &inner
	}
	return place
}
