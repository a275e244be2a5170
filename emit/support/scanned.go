package support

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"strconv"
	"unsafe"
)

// ucxgenNewScanned is ucxgenNew for a T that holds pointers, with n elements of
// type E from offset on. Go's write barrier reads a pointer before it replaces
// it, so one in memory that the collector ignores would crash it once stale.
func ucxgenNewScanned[T, E any](align, offset uintptr, n int) *T {
	record := reflect.TypeFor[T]()
	parts := []reflect.Type{record}
	if n != 0 {
		ucxgenArrayEnd(offset, reflect.TypeFor[E]().Size(), n)
		// The array may start within the padding of T.
		parts = nil
		var end uintptr
		for i := 0; i < record.NumField() && end+record.Field(i).Type.Size() <= offset; i++ {
			parts, end = append(parts, record.Field(i).Type), end+record.Field(i).Type.Size()
		}
		// reflect keeps every type that it makes, so lengths are powers of two.
		elements := reflect.ArrayOf(1<<bits.Len(uint(n-1)), reflect.TypeFor[E]())
		parts = append(parts, ucxgenPadding(offset-end), elements, ucxgenPadding(record.Size()))
	}
	// The address is not known until the padding is, so try until they fit.
	for padding := uintptr(0); ; padding = rand.N(align) &^ 7 {
		var fields []reflect.StructField
		for i, part := range append([]reflect.Type{ucxgenPadding(padding)}, parts...) {
			fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: part})
		}
		if p := unsafe.Add(reflect.New(reflect.StructOf(fields)).UnsafePointer(), padding); uintptr(p)%align == 0 {
			return (*T)(p)
		}
	}
}

func ucxgenPadding(size uintptr) reflect.Type {
	return reflect.ArrayOf(int(size), reflect.TypeFor[byte]())
}
