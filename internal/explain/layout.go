package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/manifest"
)

// span is a run of bits in a record.
type span struct {
	first, end int64
}

func bitsOf(m *manifest.Member) span {
	first := 8*m.Offset + int64(m.Bit)
	return span{first, first + 8*m.Size + int64(m.Width)}
}

// layout lists a record's members by offset, and the padding that none of them covers.
func layout(members []manifest.Member, recordSize int64) *table {
	t := &table{}
	if len(members) == 0 {
		return t
	}
	members = slices.Clone(members)
	slices.SortStableFunc(members, func(a, b manifest.Member) int {
		return cmp.Compare(bitsOf(&a).first, bitsOf(&b).first)
	})

	t.row("offset", "size", "C", "C type", "Go")
	var covered int64
	padTo := func(bit int64) {
		// The rest of a bit-field's byte gets a row of its own, so that the next counts bytes.
		for _, end := range []int64{min(bit, (covered+7)/8*8), bit} {
			if end > covered {
				t.row(offset(covered), length(end-covered), "-", "-", "(padding)")
				covered = end
			}
		}
	}
	for i := range members {
		m := &members[i]
		bits := bitsOf(m)
		padTo(bits.first)
		t.row(offset(bits.first), size(m), m.C, m.CType, goAccess(m))
		covered = max(covered, bits.end)
	}
	padTo(8 * recordSize)
	return t
}

func offset(bit int64) string {
	if bit%8 == 0 {
		return strconv.FormatInt(bit/8, 10)
	}
	return fmt.Sprintf("%d bit %d", bit/8, bit%8)
}

func size(m *manifest.Member) string {
	if m.Flexible {
		return "flexible"
	}
	bits := bitsOf(m)
	return length(bits.end - bits.first)
}

// length spells a count of bits as bytes where it can.
func length(bits int64) string {
	switch {
	case bits == 1:
		return "1 bit"
	case bits%8 != 0:
		return fmt.Sprintf("%d bits", bits)
	}
	return strconv.FormatInt(bits/8, 10)
}
