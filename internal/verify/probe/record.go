package probe

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"unsafe"
)

// guard is how many bytes before and after a record are watched for stray writes.
const guard = 64

// record is a value of a generated type, in memory that holds no pointers as far
// as the runtime knows.
type record struct {
	memory  []byte // the record between its guards
	pointer reflect.Value
	random  *rand.ChaCha8
}

func newRecord(t Type, goType reflect.Type) *record {
	size := max(t.Size, sizeOf(goType)) + 2*guard
	words := make([]uint64, size/8+1)
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size)
	return &record{
		memory:  memory,
		pointer: reflect.NewAt(goType, unsafe.Pointer(&memory[guard])),
		random:  rand.NewChaCha8([32]byte{}),
	}
}

// inMemory turns a place in the record into one in its memory, and inRecord turns it back.
func inMemory(p Place) Place { return Place{p.First + 8*guard, p.Width} }
func inRecord(p Place) Place { return Place{p.First - 8*guard, p.Width} }

func (rec *record) everything() Place { return BytePlace(0, int64(len(rec.memory))) }

// placeOf returns the place of an object that a pointer or a slice points at.
func (rec *record) placeOf(view reflect.Value) Place {
	return BytePlace(int64(view.Pointer()-rec.pointer.Pointer()), sizeOf(view.Type().Elem()))
}

// backgrounds returns what accessors are tried among: zeros, ones and noise.
func (rec *record) backgrounds() [][]byte {
	size := len(rec.memory)
	return [][]byte{make([]byte, size), slices.Repeat([]byte{0xff}, size), rec.noise(size)}
}

func (rec *record) noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rec.random.Read(data) // never fails
	return data
}

// sample is one value of a member, as C stores it and as Go sees it.
type sample struct {
	inC, inGo []byte
}

// samples returns values that tell the member's bits, and its sign, from any others.
func (rec *record) samples(m Member, goType reflect.Type) []sample {
	width, goWidth := m.Place.Width, 8*sizeOf(goType)
	signed := m.Class == Signed
	switch {
	case m.Class == Bool || goType.Kind() == reflect.Bool:
		width, signed = 1, false
	case !m.BitField && width != goWidth:
		// The accessors convert to an enum. Keep to values that both types hold.
		width, signed = min(width, goWidth)-1, false
	}

	size := int(max(m.Place.Width, goWidth)+7) / 8
	values := [][]byte{make([]byte, size), slices.Repeat([]byte{0xff}, size), rec.noise(size), rec.noise(size)}
	for _, only := range []int64{0, width - 1} {
		if width > 0 {
			value := make([]byte, size)
			setBit(value, only, true)
			values = append(values, value)
		}
	}
	samples := make([]sample, len(values))
	for i, value := range values {
		fill(value, Place{width, 8*int64(size) - width}, signed && bit(value, width-1))
		samples[i] = sample{inC: value, inGo: value[:goType.Size()]}
	}
	return samples
}

// bytesOf returns the memory of a copy of v.
func bytesOf(v reflect.Value) []byte {
	duplicate := reflect.New(v.Type())
	duplicate.Elem().Set(v)
	return unsafe.Slice((*byte)(duplicate.UnsafePointer()), v.Type().Size())
}

// fromBytes returns the value of type t that data holds.
func fromBytes(t reflect.Type, data []byte) reflect.Value {
	v := reflect.New(t)
	copy(unsafe.Slice((*byte)(v.UnsafePointer()), t.Size()), data)
	return v.Elem()
}

// padding returns the offsets of the bytes of t that Go need not copy.
func padding(t reflect.Type) []int {
	used := make([]bool, t.Size())
	markUsed(used, t)
	var offsets []int
	for i := range used {
		if !used[i] {
			offsets = append(offsets, i)
		}
	}
	return offsets
}

func markUsed(used []bool, t reflect.Type) {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); field.Name != "_" {
				markUsed(used[field.Offset:], field.Type)
			}
		}
	case reflect.Array:
		for i := range t.Len() {
			markUsed(used[uintptr(i)*t.Elem().Size():], t.Elem())
		}
	default:
		for i := range t.Size() {
			used[i] = true
		}
	}
}

// spell shows data as a number of type t, or else as its first bytes.
func spell(t reflect.Type, data []byte) string {
	const limit = 16
	switch class := classOf(t); {
	case class == Signed:
		return fmt.Sprint(fromBytes(t, data).Int())
	case class == Unsigned:
		return fmt.Sprint(fromBytes(t, data).Uint())
	case len(data) > limit:
		return fmt.Sprintf("[% x ...]", data[:limit])
	}
	return fmt.Sprintf("[% x]", data)
}
