package lower

import (
	"math/big"
	"math/bits"
	"strings"
)

// looksLikeFlags judges by spelling first, then by values: 1, 2, 4 and 8 with
// nothing between are flags, but 1 and 2 alone need a name that says so.
func looksLikeFlags(t *Type) bool {
	width := uint(8 * t.Named.Underlying.Bytes)
	var union uint64
	var singles, shifted, others, consecutive int
	values := map[uint64]bool{}
	for _, c := range t.Constants {
		v := BitPattern(c.Value.Int) << (64 - width) >> (64 - width)
		switch {
		case v == 0 || values[v]:
		case bits.OnesCount64(v) > 1:
			others++
		case c.Shifted:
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
	name := strings.ToLower(t.C)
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

// BitPattern returns v in two's complement.
func BitPattern(v *big.Int) uint64 {
	if v.Sign() < 0 {
		return uint64(v.Int64())
	}
	return v.Uint64()
}
