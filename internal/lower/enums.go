package lower

import (
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// enumUses records how C stores each enum.
type enumUses struct {
	*lowering
	declared map[*typeDecl]bool  // something is declared with the enum's own type
	widest   map[*typeDecl]int64 // the widest plain integer that rules say holds it
}

// classifyEnums gives each enum its width, and tells flags from plain lists.
func (l *lowering) classifyEnums() {
	uses := enumUses{l, map[*typeDecl]bool{}, map[*typeDecl]int64{}}
	uses.gather()
	for _, d := range l.types {
		if d.class != classEnum || d.imported != nil || d.Skipped != "" {
			continue
		}
		storage := d.ctype.Integer()
		size, signed := storage.Size, storage.Signed
		if d.source == nil {
			signed = slices.ContainsFunc(d.constants, func(c *constant) bool { return c.value.Int.Sign() < 0 })
			size = sizeToHold(d.constants, signed, uses.widest[d])
		} else if stored := sizeToHold(d.constants, signed, uses.widest[d]); uses.widest[d] == stored && stored != size && !uses.declared[d] {
			size, d.Widened = stored, true
		}
		d.named.Underlying = gobind.Integer(min(size, gobind.WordSize), signed)
		d.constants = slices.DeleteFunc(d.constants, func(c *constant) bool {
			if fits(c.value.Int, d.named.Underlying) {
				return false
			}
			l.complain(ruleKey{&l.Config.Origin, "enum"}, "%s does not fit in %s", c.C, d.C)
			c.enum = nil
			return true
		})
		d.Flags = d.flags == nil && d.status == nil && looksLikeFlags(d) || d.flags != nil && *d.flags
	}
}

func (u *enumUses) gather() {
	for _, d := range u.types {
		switch {
		case d.imported != nil:
		case d.class == classRecord:
			for _, m := range flatten(d.ctype.Underlying().Record) {
				u.noteDeclared(m.Type)
				u.noteStored(d.retypes[m.Name], elementOf(m.Type))
			}
		case d.class == classCallback:
			u.noteShape(d.shape)
		case d.class == classDefined:
			u.noteDeclared(d.ctype.Typedef.Type)
		}
	}
	for _, f := range u.functions {
		if f.variable != nil {
			u.noteDeclared(f.variable.Type)
		}
		u.noteShape(f.shape)
	}
}

func (u *enumUses) noteShape(s *shape) {
	if s == nil {
		return
	}
	u.noteDeclared(s.signature.Result)
	u.noteStored(s.result.retype, s.signature.Result)
	for i, p := range s.signature.Params {
		u.noteDeclared(p.Type)
		stored := p.Type.Underlying()
		if stored.Kind == cdecl.KindPointer && (s.params[i].out || s.params[i].slice) {
			stored = stored.Elem
		}
		u.noteStored(s.params[i].retype, stored)
	}
}

func (u *enumUses) noteDeclared(t *cdecl.Type) {
	for t.Underlying().Elem != nil {
		t = t.Underlying().Elem
	}
	if t.Integer() != nil {
		u.declared[u.declOf(t)] = true
	}
}

func (u *enumUses) noteStored(r retype, stored *cdecl.Type) {
	t := r.ctype
	for t != nil && t.Kind == cdecl.KindPointer && stored.Underlying().Kind == cdecl.KindPointer {
		t, stored = t.Elem, stored.Underlying().Elem
	}
	if t != nil && stored.Integer() != nil {
		d := u.declOf(t)
		u.widest[d] = max(u.widest[d], stored.Sizeof())
	}
}

// sizeToHold returns the size of a type that a rule made: that of the integers
// that store it, or else that of an int, or more if its constants need more.
func sizeToHold(constants []*constant, signed bool, stored int64) int64 {
	size := stored
	if size == 0 {
		size = 4
	}
	for _, c := range constants {
		for size < gobind.WordSize && !fits(c.value.Int, gobind.Integer(size, signed)) {
			size *= 2
		}
	}
	return size
}

func fits(v *big.Int, t *gobind.Type) bool {
	t = t.Underlying()
	width := int(8 * t.Bytes)
	if v.Sign() < 0 {
		return t.Signed && new(big.Int).Not(v).BitLen() < width
	}
	return v.BitLen() < width || !t.Signed && v.BitLen() == width
}

// looksLikeFlags judges by spelling first, then by values: 1, 2, 4 and 8 with
// nothing between are flags, but 1 and 2 alone need a name that says so.
func looksLikeFlags(d *typeDecl) bool {
	width := uint(8 * d.named.Underlying.Bytes)
	var union uint64
	var singles, shifted, others, consecutive int
	values := map[uint64]bool{}
	for _, c := range d.constants {
		v := bitPattern(c.value.Int) << (64 - width) >> (64 - width)
		switch {
		case v == 0 || values[v]:
		case bits.OnesCount64(v) > 1:
			others++
		case c.shifted:
			shifted++
			fallthrough
		default:
			singles++
			union |= v
		}
		values[v] = true
	}
	for values[uint64(consecutive+1)] {
		consecutive++
	}
	name := strings.ToLower(d.C)
	switch {
	case shifted > 0:
		return 2*shifted > singles && others <= singles
	case consecutive >= 3 && consecutive >= singles+others-1:
		return false
	case strings.Contains(name, "flag") || strings.Contains(name, "mask"):
		return singles > others
	}
	for v := range values {
		if v&^union != 0 {
			return false
		}
	}
	return singles >= 4 && singles > 2*others || singles == 3 && union == 0b111 && others == 0
}

// bitPattern returns v in two's complement.
func bitPattern(v *big.Int) uint64 {
	if v.Sign() < 0 {
		return uint64(v.Int64())
	}
	return v.Uint64()
}
