package lower

import (
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/gobind"
)

// layOut returns fields that cover the whole record: the members that are
// fields, storage for those that are not, and padding.
func layOut(members []*Member, record *gobind.Record) []*gobind.Field {
	var fields []*gobind.Field
	var hidden []*Member
	offset := int64(0)
	for _, m := range members {
		if m.Place.Field == nil {
			if m.End() > m.Start {
				hidden = append(hidden, m)
			}
			continue
		}
		fields = append(appendGap(fields, hidden, offset, m.Start), m.Place.Field)
		hidden, offset = nil, m.End()
	}
	return appendGap(fields, hidden, offset, record.Size)
}

// appendGap covers the bytes between two fields. Padding is blank, so that ==
// ignores it; storage has a name, so that == does not.
func appendGap(fields []*gobind.Field, hidden []*Member, start, end int64) []*gobind.Field {
	add := func(name string, t *gobind.Type) {
		if name != "_" {
			name += strconv.FormatInt(start, 10)
		}
		fields = append(fields, &gobind.Field{Name: name, Type: t, Offset: start})
		start += t.Size()
	}
	fill := func(name string, upTo int64) {
		if upTo > start {
			add(name, gobind.ArrayOf(upTo-start, gobind.Byte))
		}
	}
	slices.SortStableFunc(hidden, func(a, b *Member) int { return int(a.Start - b.Start) })
	for len(hidden) > 0 {
		// A run is members that overlap. If they are all pointers, the collector may see it.
		runEnd, pointers, n := hidden[0].End(), true, 0
		for ; n < len(hidden) && hidden[n].Start < runEnd; n++ {
			runEnd = max(runEnd, hidden[n].End())
			pointers = pointers && hidden[n].Place.Access == gobind.AccessAligned && hidden[n].Place.Type.IsPointer()
		}
		fill("_", hidden[0].Start)
		if pointers {
			add("ptr", gobind.UnsafePointer)
		} else {
			fill("raw", runEnd)
			copyPointersAsBytes(hidden[:n])
		}
		hidden = hidden[n:]
	}
	fill("_", end)
	return fields
}

// copyPointersAsBytes keeps Go's write barrier away from members in raw storage.
// It would follow the pointer that a store replaces, which may be stale or no
// pointer at all.
func copyPointersAsBytes(members []*Member) {
	for _, m := range members {
		if m.Place.Access == gobind.AccessAligned && m.Place.Type.HasPointers() {
			m.Place.Access = gobind.AccessBytes
		}
	}
}
