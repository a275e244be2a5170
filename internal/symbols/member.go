package symbols

import (
	"strconv"

	"github.com/ucxgen/ucxgen/cdecl"
)

// Member is a name that C reaches as s.name.
type Member struct {
	*cdecl.Member
	Start   int64 // its offset from the start of the outermost record
	InUnion bool
}

// Members lists the members of r, with those of its anonymous members.
func Members(r *cdecl.Record) []Member {
	var members []Member
	for _, m := range r.Members {
		switch u := m.Type.Underlying(); {
		case m.Name != "":
			members = append(members, Member{Member: m, Start: m.Offset, InUnion: r.Union})
		case u.Kind == cdecl.KindRecord:
			for _, inner := range Members(u.Record) {
				inner.Start += m.Offset
				inner.InUnion = inner.InUnion || r.Union
				members = append(members, inner)
			}
		}
	}
	return members
}

// End returns the offset of the first byte after m.
func (m Member) End() int64 {
	if m.BitField {
		return m.Start + int64(m.Bit+m.Width+7)/8
	}
	return m.Start + m.Type.Sizeof()
}

// ParamName returns the name of parameter i, or "arg1" and so on if it has none.
func ParamName(s *cdecl.Signature, i int) string {
	if name := s.Params[i].Name; name != "" {
		return name
	}
	return "arg" + strconv.Itoa(i+1)
}

// BareSignature spells s without the names of its parameters.
func BareSignature(s *cdecl.Signature) string {
	bare := *s
	bare.Params = nil
	for _, p := range s.Params {
		bare.Params = append(bare.Params, &cdecl.Param{Type: p.Type})
	}
	return bare.Declare("")
}

// IsChar reports whether t is plain char, as in text.
func IsChar(t *cdecl.Type) bool { return t.Underlying().Name == "char" }

// HoldsChars reports whether t is an array of plain char or a pointer to it.
func HoldsChars(t *cdecl.Type) bool {
	u := t.Underlying()
	return (u.Kind == cdecl.KindPointer || u.Kind == cdecl.KindArray && u.Len > 0) && IsChar(u.Elem)
}
