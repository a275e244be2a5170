package versions

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/symbols"
	"github.com/ucxgen/ucxgen/manifest"
)

// compareRecords notes how r differs from old, and has old take its new members.
func (m *merger) compareRecords(old, r *cdecl.Record) {
	if m.compared[r] {
		return
	}
	m.compared[r] = true
	change := m.change(&old.Decl)
	defer func() { change.Disguised = change.Unsafe != "" && !canTellApart(old, r) }()
	if old.Complete != r.Complete || old.Union != r.Union {
		change.Unsafe = "it is defined in only one, or as another kind of record"
		return
	}
	if change.Unsafe = m.compareOldMembers(old, r); change.Unsafe != "" {
		return
	}
	added := m.newMembers(old, r)
	grows := m.matches(m.Promises.Grows, m.oldest, &old.Decl)
	switch {
	case r.Size < old.Size || r.Align < old.Align || r.Align > old.Align && !grows:
		change.Unsafe = "it shrinks, or its alignment changes"
	case r.Size > old.Size && !grows:
		change.Unsafe = fmt.Sprintf("it grows from %d to %d bytes", old.Size, r.Size)
	case len(added) > 0 && !grows && !old.Union:
		change.Unsafe = "it gains the member " + cmp.Or(added[0].Name, cdecl.Unnamed)
	}
	if change.Unsafe != "" || m.matches(m.Promises.Unstable, m.oldest, &old.Decl) || len(added) == 0 && r.Size == old.Size {
		return
	}
	change.Smallest, change.Optional = old.Size, added
	for _, member := range symbols.Members(&cdecl.Record{Members: added}) {
		m.change(&member.Decl).Only = manifest.Newest
	}
	m.additions = append(m.additions, func() {
		old.Members, old.Size, old.Align = append(old.Members, added...), r.Size, r.Align
		slices.SortStableFunc(old.Members, func(a, b *cdecl.Member) int { return cmp.Compare(a.Offset, b.Offset) })
	})
}

// canTellApart reports whether a test of old's size and offsets compiles, and fails, for r.
func canTellApart(old, r *cdecl.Record) bool {
	if !r.Complete || old.Size != r.Size || old.Align != r.Align {
		return r.Complete && old.Complete
	}
	members, differs := symbols.Members(r), false
	for _, was := range symbols.Members(old) {
		i := slices.IndexFunc(members, func(now symbols.Member) bool { return now.Name == was.Name && now.BitField == was.BitField })
		if i < 0 {
			return false
		}
		differs = differs || !was.BitField && (members[i].Start != was.Start || members[i].End() != was.End())
	}
	return differs
}

// compareOldMembers says which member of old is not in its place in r, if any.
func (m *merger) compareOldMembers(old, r *cdecl.Record) string {
	members := symbols.Members(r)
	for _, was := range symbols.Members(old) {
		i := slices.IndexFunc(members, func(now symbols.Member) bool { return now.Name == was.Name })
		isReserved := slices.ContainsFunc(m.oldest.names[&old.Decl], func(name string) bool { return m.Promises.Reserved.Match(name + "." + was.Name) })
		switch {
		case isReserved:
			m.change(&was.Decl).Reserved = true
		case i < 0:
			return "it loses the member " + was.Name
		case members[i].Start != was.Start || members[i].Bit != was.Bit || members[i].Width != was.Width:
			return "its member " + was.Name + " moves"
		case !m.alike(was.Type, members[i].Type, true):
			return "its member " + was.Name + " changes its type or its size"
		}
	}
	return ""
}

// newMembers returns the members of r that old can take. It notes as unbound those
// that lie in reserved room, or that join old ones in an anonymous member.
func (m *merger) newMembers(old, r *cdecl.Record) []*cdecl.Member {
	oldMembers := symbols.Members(old)
	var added []*cdecl.Member
	for _, member := range r.Members {
		within := symbols.Members(&cdecl.Record{Members: []*cdecl.Member{member}})
		fresh := slices.DeleteFunc(slices.Clone(within), func(now symbols.Member) bool {
			return slices.ContainsFunc(oldMembers, func(was symbols.Member) bool { return was.Name == now.Name })
		})
		takesRoom := func(was symbols.Member) bool {
			return slices.ContainsFunc(fresh, func(now symbols.Member) bool { return was.Start < now.End() && now.Start < was.End() })
		}
		isReserved := func(was symbols.Member) bool { return m.Of(&was.Decl).Reserved && takesRoom(was) }
		switch {
		case len(fresh) == 0:
		case len(fresh) == len(within) && !slices.ContainsFunc(oldMembers, isReserved):
			added = append(added, member)
		default:
			for _, now := range fresh {
				m.change(&old.Decl).Unbound = append(m.change(&old.Decl).Unbound, now.Name)
			}
		}
	}
	return added
}

func (m *merger) addNewRecord(r *cdecl.Record) {
	change := m.change(&r.Decl)
	m.Unit.Records, change.Only = append(m.Unit.Records, r), manifest.Newest

	// It may have been smaller in the version that brought it.
	if len(r.Members) > 1 && !r.Union && m.matches(m.Promises.Grows, m.newest, &r.Decl) {
		change.Smallest, change.Optional = r.Members[0].Type.Sizeof(), r.Members[1:]
	}
	for _, member := range symbols.Members(r) {
		t := member.Type.Underlying()
		for t.Kind == cdecl.KindArray {
			t = t.Elem.Underlying()
		}
		if old := m.records[t.Record]; old != nil && m.Of(&old.Decl).Unsafe != "" {
			change.Unsafe = "its member " + member.Name + " is of a type that changes"
		}
	}
}
