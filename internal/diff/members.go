package diff

import (
	"cmp"
	"fmt"

	"github.com/ucxgen/ucxgen/manifest"
)

func compareMembers(before, after *manifest.Decl) []Change {
	var changes []Change
	for _, p := range pairUp(pointers(before.Members), pointers(after.Members), memberCName, memberGoName, memberPlace) {
		m := cmp.Or(p.after, p.before)
		s := &subject{kind: "member", c: after.C + "." + m.C, goName: after.Go + "." + m.GoName()}
		switch {
		case p.after == nil:
			s.add(Removed, breaking, "", "", "")
		case p.before == nil:
			s.add(Added, compatible, "", "", "")
		default:
			compareMember(s, p.before, p.after)
		}
		changes = append(changes, s.changes...)
	}
	return changes
}

func memberCName(m *manifest.Member) []string  { return []string{m.C} }
func memberGoName(m *manifest.Member) []string { return []string{m.GoName()} }

// memberPlace takes a new name for the same bytes and type as a renaming.
func memberPlace(m *manifest.Member) []string {
	return []string{fmt.Sprint(m.CType, " at ", offset(m), " for ", extent(m))}
}

func compareMember(s *subject, before, after *manifest.Member) {
	renamed := s.compare(Renamed, breaking, "Go name", before.GoName(), after.GoName())
	if !renamed {
		s.compare(Renamed, compatible, "C name", before.C, after.C)
	}
	s.compare(Moved, breaking, "offset", offset(before), offset(after))
	s.compare(Resized, breaking, "size", extent(before), extent(after))
	if !sameGoType(before.GoType, after.GoType) {
		s.add(Retyped, breaking, "Go type", before.GoType, after.GoType)
	} else {
		s.compare(Changed, compatible, "C type", before.CType, after.CType)
	}
	if !s.compare(Retyped, breaking, "access", access(before), access(after)) && !renamed {
		s.compareOptional("setter", before.Set, after.Set)
	}
	s.compareOptional("mask bit", before.Mask, after.Mask)
}

func offset(m *manifest.Member) string {
	if m.Width > 0 {
		return fmt.Sprintf("%d bit %d", m.Offset, m.Bit)
	}
	return decimal(m.Offset)
}

func extent(m *manifest.Member) string {
	switch {
	case m.Flexible:
		return "flexible"
	case m.Width == 1:
		return "1 bit"
	case m.Width > 1:
		return fmt.Sprintf("%d bits", m.Width)
	}
	return decimal(m.Size)
}

func access(m *manifest.Member) string {
	if m.Go != "" {
		return "field"
	}
	return "methods"
}
