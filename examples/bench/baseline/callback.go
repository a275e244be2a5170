package baseline

// #include <stdint.h>
// extern unsigned baselineCallback(uintptr_t index);
import "C"

import "sync/atomic"

var (
	callbacks     [64]atomic.Pointer[func() uint32]
	callbackCount atomic.Uintptr
)

// NewCallback returns a ucs_callback_t, and the argument with which it calls fn:
// an index into a table. Nothing stops a panic in fn from unwinding through C.
func NewCallback(fn func() uint32) (function, arg uintptr) {
	index := callbackCount.Add(1) - 1
	callbacks[index].Store(&fn)
	return uintptr(C.baselineCallback), index
}

//export baselineCallback
func baselineCallback(index C.uintptr_t) C.uint {
	return C.uint((*callbacks[index].Load())())
}
