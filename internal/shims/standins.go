package shims

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
)

// byValueType returns how the shims declare a t that is passed by value.
func (b backEnd) byValueType(t *cdecl.Type) string {
	if b.API.Loads() {
		return b.standInFor(t).String()
	}
	return b.API.Facts.Table.Spell(t)
}

// standInFor returns a type that needs no header, and that C passes as it does t.
// For struct point { coord_t x, y; } that is a struct of two plain ints. Package
// lower has made sure that t is laid out as its members alone would have it.
func (b backEnd) standInFor(t *cdecl.Type) *cdecl.Type {
	u := *t.Underlying()
	u.Const, u.Volatile = false, false
	switch u.Kind {
	case cdecl.KindEnum:
		return u.Enum.Int
	case cdecl.KindPointer:
		return layout.Pointer(&cdecl.Type{Kind: cdecl.KindVoid})
	case cdecl.KindArray, cdecl.KindVector:
		u.Elem = b.standInFor(u.Elem)
	case cdecl.KindRecord:
		u.Record = b.standInRecord(u.Record)
	default:
	}
	return &u
}

func (b backEnd) standInRecord(r *cdecl.Record) *cdecl.Record {
	if b.standIns[r] != nil {
		return b.standIns[r]
	}
	var members []string
	for i, m := range r.Members {
		members = append(members, b.standInFor(m.Type).Declare("m"+strconv.Itoa(i)))
	}
	standIn := &cdecl.Record{Union: r.Union, Complete: true, Size: r.Size, Align: r.Align}
	standIn.Name = "mirror_" + shortHash(fmt.Sprint(r.Union, members))
	b.standIns[r] = standIn
	if !slices.ContainsFunc(b.side.Mirrors, func(m *gobind.Mirror) bool { return m.Spelling == standIn.Spelling() }) {
		b.side.Mirrors = append(b.side.Mirrors, &gobind.Mirror{Spelling: standIn.Spelling(), Members: members})
	}
	return standIn
}
