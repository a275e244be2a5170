package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
)

// byValueType returns how the shims declare a t that is passed by value, or "" if they cannot.
func (l *lowering) byValueType(t *cdecl.Type) string {
	if l.loads() {
		if mirror := l.mirrorOf(t); mirror != nil {
			return mirror.String()
		}
		return ""
	}
	if spelled := t.String(); !strings.Contains(spelled, cdecl.Unnamed) {
		return spelled
	}
	if d := l.declOf(t); d != nil && d.TypeOf != "" {
		return "__typeof__(" + d.TypeOf + ")"
	}
	return ""
}

// mirrorOf returns a type that needs no header and is passed as t is, or nil if
// attributes or bit-fields give t a layout that plain members would not.
func (l *lowering) mirrorOf(t *cdecl.Type) *cdecl.Type {
	u := *t.Underlying()
	u.Const, u.Volatile = false, false
	switch u.Kind {
	case cdecl.KindEnum:
		return u.Enum.Int
	case cdecl.KindPointer:
		return layout.Pointer(&cdecl.Type{Kind: cdecl.KindVoid})
	case cdecl.KindArray, cdecl.KindVector:
		if u.Elem = l.mirrorOf(u.Elem); u.Elem == nil {
			return nil
		}
	case cdecl.KindRecord:
		if u.Record = l.mirrorRecord(u.Record); u.Record == nil {
			return nil
		}
	default:
	}
	return &u
}

func (l *lowering) mirrorRecord(r *cdecl.Record) *cdecl.Record {
	if mirror, seen := l.mirrors[r]; seen {
		return mirror
	}
	l.mirrors[r] = nil
	var members []string
	var end, align int64 = 0, 1
	for i, m := range r.Members {
		t := l.mirrorOf(m.Type)
		if t == nil || m.BitField || !r.Union && m.Offset != layout.RoundUp(end, t.Alignof()) {
			return nil
		}
		end, align = max(end, m.Offset+t.Sizeof()), max(align, t.Alignof())
		members = append(members, t.Declare("m"+strconv.Itoa(i)))
	}
	if r.Align != align || r.Size != layout.RoundUp(end, align) || r.Unsupported != "" {
		return nil
	}
	mirror := &cdecl.Record{Union: r.Union, Complete: true, Size: r.Size, Align: r.Align}
	mirror.Name = "mirror_" + shortHash(fmt.Sprint(r.Union, members))
	l.mirrors[r] = mirror
	if !slices.ContainsFunc(l.pkg.C.Mirrors, func(m *gobind.Mirror) bool { return m.Spelling == mirror.Spelling() }) {
		l.pkg.C.Mirrors = append(l.pkg.C.Mirrors, &gobind.Mirror{Spelling: mirror.Spelling(), Members: members})
	}
	return mirror
}
