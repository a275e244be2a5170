// Package layout gives C types the sizes, alignments and offsets that gcc gives
// them on each target.
package layout

import (
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
)

const (
	// BiggestAlign is the alignment that a bare aligned attribute asks for.
	BiggestAlign = 16

	// MaxSize bounds an object, so that a position in bits fits an int64.
	MaxSize = 1 << 56
)

// Model is the built-in types of one target.
type Model struct {
	Target cdecl.Target
	types  map[string]*cdecl.Type
}

// integerNames are in order of rank.
var integerNames = [...]string{"char", "short", "int", "long", "long long", "__int128"}

// NewModel returns the model of target.
func NewModel(target cdecl.Target) *Model {
	m := &Model{Target: target, types: map[string]*cdecl.Type{"void": {Kind: cdecl.KindVoid}}}
	add := func(kind cdecl.Kind, name string, size int64, signed bool) {
		m.types[name] = &cdecl.Type{Kind: kind, Name: name, Size: size, Align: size, Signed: signed}
	}
	for i, size := range [...]int64{1, 2, 4, 8, 8, 16} {
		add(cdecl.KindInt, integerNames[i], size, true)
		add(cdecl.KindInt, "unsigned "+integerNames[i], size, false)
	}
	add(cdecl.KindInt, "char", 1, target == cdecl.LinuxAMD64)
	add(cdecl.KindInt, "signed char", 1, true)
	add(cdecl.KindBool, "_Bool", 1, false)
	floats := map[string]int64{
		"float": 4, "double": 8, "long double": 16,
		"_Float16": 2, "_Float32": 4, "_Float64": 8, "_Float128": 16, "_Float32x": 8, "_Float64x": 16,
	}
	vaList := &cdecl.Type{Kind: cdecl.KindVaList, Size: 24, Align: 8}
	if target == cdecl.LinuxARM64 {
		floats["__fp16"], floats["__bf16"], vaList.Size = 2, 2, 32
	} else {
		floats["_Decimal32"], floats["_Decimal64"], floats["_Decimal128"] = 4, 8, 16
	}
	for name, size := range floats {
		add(cdecl.KindFloat, name, size, false)
	}
	m.types["__builtin_va_list"] = vaList
	return m
}

// Type returns the built-in type that name spells, or nil if the target has none.
func (m *Model) Type(name string) *cdecl.Type { return m.types[name] }

// Integer returns the first integer type of that size and sign, or nil.
func (m *Model) Integer(size int64, signed bool) *cdecl.Type {
	for _, name := range integerNames {
		switch {
		case m.types[name].Size != size:
		case !signed:
			return m.types["unsigned "+name]
		case size == 1:
			return m.types["signed char"]
		default:
			return m.types[name]
		}
	}
	return nil
}

// EnumInteger returns the type that holds an enum with values from low to high,
// or nil if 64 bits are too few. It takes at least minSize bytes.
func (m *Model) EnumInteger(low, high *big.Int, minSize int64) *cdecl.Type {
	bits, signed := max(high.BitLen(), 1), low.Sign() < 0
	if signed {
		bits = 1 + new(big.Int).Not(low).BitLen()
		if high.Sign() > 0 {
			bits = max(bits, 1+high.BitLen())
		}
	}
	for size := minSize; size <= 8; size *= 2 {
		if int64(bits) <= 8*size {
			return m.Integer(size, signed)
		}
	}
	return nil
}

// Pointer returns the type of a pointer to elem.
func Pointer(elem *cdecl.Type) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindPointer, Size: 8, Align: 8, Elem: elem}
}

// Complex returns the complex type whose parts are of the built-in type elem.
func Complex(elem *cdecl.Type) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindComplex, Name: elem.Name + " _Complex", Size: 2 * elem.Size, Align: elem.Align, Elem: elem}
}

// Vector returns the vector of elem that takes size bytes.
func (m *Model) Vector(elem *cdecl.Type, size int64) *cdecl.Type {
	v := &cdecl.Type{Kind: cdecl.KindVector, Size: size, Align: size, Elem: elem, Len: size / elem.Sizeof()}
	if m.Target == cdecl.LinuxARM64 {
		v.Align = min(size, BiggestAlign)
	}
	return v
}

// AtomicAlign returns the alignment that t has when it is _Atomic.
func AtomicAlign(t *cdecl.Type) int64 {
	if size := t.Sizeof(); size <= BiggestAlign && size&(size-1) == 0 {
		return max(size, t.Alignof())
	}
	return t.Alignof()
}
