package routes

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// convention is how C passes values on Linux for one architecture.
type convention struct {
	integerRegisters int

	// aggregate gives the form of a struct, a union or a complex number.
	aggregate func(t *cdecl.Type) form

	passesCopies         bool // a parameter in memory is passed by its address, and not on the stack
	closesRegisters      bool // once a value did not fit its sort of register, no later one gets any
	resultTakesRegister  bool // the address of a result in memory is the first parameter
	countsVariadicFloats bool // the caller says how many registers hold them, and purego always says none
}

var conventions = map[string]convention{
	"amd64": {integerRegisters: 6, aggregate: amd64Aggregate, resultTakesRegister: true, countsVariadicFloats: true},
	"arm64": {integerRegisters: 8, aggregate: arm64Aggregate, passesCopies: true, closesRegisters: true},
}

// form is how a value travels while there are registers enough.
type form struct {
	pieces   []gobind.Piece
	inMemory bool
}

func (f form) floats() (n int) {
	for _, piece := range f.pieces {
		if piece.Float {
			n++
		}
	}
	return n
}

// classify returns the form of a t that crosses in slot, or else describes it as one that purego cannot pass.
func (c convention) classify(slot gobind.Slot, t *cdecl.Type) (_ form, problem string) {
	switch {
	case slot.Kind == gobind.SlotVoid:
		return form{}, ""
	case slot.Kind != gobind.SlotWords:
		return form{pieces: []gobind.Piece{{Kind: gobind.PieceValue, Float: slot.Kind == gobind.SlotFloat}}}, ""
	case !isPlain(t):
		return form{}, t.String() + " by value"
	}
	return c.aggregate(t), ""
}

// isPlain reports whether t is made of nothing but integers of up to a word,
// pointers, floats and doubles. Other scalars need registers that purego does not
// reach, and compilers disagree about members that are empty.
func isPlain(t *cdecl.Type) bool {
	u := t.Underlying()
	if u.Alignof() > gobind.WordSize {
		return false
	}
	switch u.Kind {
	case cdecl.KindRecord:
		return !slices.ContainsFunc(u.Record.Members, func(m *cdecl.Member) bool {
			return !m.Type.IsComplete() || m.Type.Sizeof() == 0 || !isPlain(m.Type)
		})
	case cdecl.KindArray, cdecl.KindComplex:
		return isPlain(u.Elem)
	case cdecl.KindFloat:
		return u.Size >= 4
	default:
		return u.Kind != cdecl.KindVector && u.Kind != cdecl.KindVaList
	}
}

// scalar is a number or a pointer within an aggregate.
type scalar struct {
	offset, size int64
	float        bool
}

func scalars(t *cdecl.Type, offset int64) (all []scalar) {
	switch u := t.Underlying(); u.Kind {
	case cdecl.KindRecord:
		for _, m := range u.Record.Members {
			all = append(all, scalars(m.Type, offset+m.Offset)...)
		}
	case cdecl.KindArray, cdecl.KindComplex:
		for at := int64(0); at < u.Sizeof(); at += u.Elem.Sizeof() {
			all = append(all, scalars(u.Elem, offset+at)...)
		}
	default:
		all = []scalar{{offset, u.Sizeof(), u.Kind == cdecl.KindFloat}}
	}
	return all
}

// cut divides size bytes into pieces.
func cut(size, each int64, float bool) (pieces []gobind.Piece) {
	for offset := int64(0); offset < size; offset += each {
		pieces = append(pieces, gobind.Piece{Kind: gobind.PieceValue, Offset: offset, Size: each, Float: float})
	}
	return pieces
}

// amd64Aggregate follows System V: each of up to two words goes in a
// floating-point register, unless some of it is an integer.
func amd64Aggregate(t *cdecl.Type) form {
	if t.Sizeof() > 2*gobind.WordSize {
		return form{inMemory: true}
	}
	pieces := cut(t.Sizeof(), gobind.WordSize, true)
	for _, s := range scalars(t, 0) {
		if !s.float {
			pieces[s.offset/gobind.WordSize].Float = false
		}
	}
	return form{pieces: pieces}
}

// arm64Aggregate follows AAPCS64: up to four floats of one size have a register
// each, and anything else of up to two words goes in integer registers.
func arm64Aggregate(t *cdecl.Type) form {
	size := t.Sizeof()
	if size > 0 && size <= 4*gobind.WordSize {
		all := scalars(t, 0)
		each := all[0].size
		if size <= 4*each && !slices.ContainsFunc(all, func(s scalar) bool { return !s.float || s.size != each }) {
			return form{pieces: cut(size, each, true)}
		}
	}
	if size > 2*gobind.WordSize {
		return form{inMemory: true}
	}
	return form{pieces: cut(size, gobind.WordSize, false)}
}
