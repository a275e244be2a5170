package support

import "unsafe"

// Go aborts if it finds an address below ucxgenLowestPointer in a pointer. A
// sentinel that low has ucxgenStandInBit set until it is passed to C.
const (
	ucxgenLowestPointer = 4096
	ucxgenStandInBit    = 1 << 63
)

// ucxgenSentinel returns a pointer of type P that points to nothing.
func ucxgenSentinel[P any](address uintptr) P { return *(*P)(unsafe.Pointer(&address)) }

// ucxgenAddress returns the address that C must get for p.
func ucxgenAddress(p unsafe.Pointer) uintptr {
	if sentinel := uintptr(p) ^ ucxgenStandInBit; sentinel < ucxgenLowestPointer {
		return sentinel
	}
	return uintptr(p)
}

// ucxgenPass is ucxgenAddress for a call into C, during which the stack may move.
// The caller must keep p alive.
func ucxgenPass(p unsafe.Pointer) uintptr {
	ucxgenEscape(p)
	return ucxgenAddress(p)
}
