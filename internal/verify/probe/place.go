package probe

import (
	"fmt"
	"math/bits"
	"strconv"
)

// Place is a run of bits in a record, which count from the lowest of its first byte.
type Place struct {
	First, Width int64
}

// BytePlace returns the Place of size bytes at offset.
func BytePlace(offset, size int64) Place { return Place{8 * offset, 8 * size} }

// Offset spells where p starts.
func (p Place) Offset() string {
	if p.First%8 == 0 {
		return strconv.FormatInt(p.First/8, 10)
	}
	return fmt.Sprintf("%d bit %d", p.First>>3, p.First&7)
}

// Size spells how long p is.
func (p Place) Size() string {
	switch {
	case p.Width == 1:
		return "1 bit"
	case p.Width%8 != 0:
		return fmt.Sprintf("%d bits", p.Width)
	}
	return strconv.FormatInt(p.Width/8, 10)
}

// String spells both.
func (p Place) String() string { return "offset " + p.Offset() + ", size " + p.Size() }

func (p Place) end() int64 { return p.First + p.Width }

func (p Place) contains(q Place) bool { return p.First <= q.First && q.end() <= p.end() }

func bit(data []byte, i int64) bool { return data[i/8]>>(i%8)&1 != 0 }

func setBit(data []byte, i int64, on bool) {
	data[i/8] &^= 1 << (i % 8)
	if on {
		data[i/8] |= 1 << (i % 8)
	}
}

// fill sets or clears all of p in data.
func fill(data []byte, p Place, on bool) {
	var whole byte
	if on {
		whole = 0xff
	}
	for i := p.First; i < p.end(); {
		if i%8 == 0 && i+8 <= p.end() {
			data[i/8] = whole
			i += 8
		} else {
			setBit(data, i, on)
			i++
		}
	}
}

// deposit copies the low bits of value to p in data.
func deposit(data []byte, p Place, value []byte) {
	if p.First%8 == 0 && p.Width%8 == 0 {
		copy(data[p.First/8:p.end()/8], value)
		return
	}
	for i := range p.Width {
		setBit(data, p.First+i, bit(value, i))
	}
}

// lowWord returns the first 64 bits of p in data, or all if it has fewer.
func lowWord(data []byte, p Place) uint64 {
	var word uint64
	for i := range min(p.Width, 64) {
		if bit(data, p.First+i) {
			word |= 1 << i
		}
	}
	return word
}

// difference returns the run from the first bit in which a and b differ to the last.
func difference(a, b []byte) Place {
	var p Place
	for i := range a {
		changed := a[i] ^ b[i]
		if changed == 0 {
			continue
		}
		if p.Width == 0 {
			p.First = int64(8*i + bits.TrailingZeros8(changed))
		}
		p.Width = int64(8*i+bits.Len8(changed)) - p.First
	}
	return p
}
