package baseline

// #include <stdint.h>
// extern unsigned baselineCallback(uintptr_t index), baselineUnguarded(uintptr_t index);
import "C"

import (
	"log"
	"sync/atomic"
)

var (
	callbacks     [64]atomic.Pointer[func() uint32]
	callbackCount atomic.Uintptr
)

// NewCallback returns a ucs_callback_t, and the argument with which it calls fn:
// an index into a table. Unless it is guarded, a panic in fn unwinds through C.
func NewCallback(fn func() uint32, guarded bool) (function, arg uintptr) {
	index := callbackCount.Add(1) - 1
	callbacks[index].Store(&fn)
	if guarded {
		return uintptr(C.baselineCallback), index
	}
	return uintptr(C.baselineUnguarded), index
}

//export baselineCallback
func baselineCallback(index C.uintptr_t) C.uint {
	returned := false
	defer func() {
		if !returned {
			log.Fatal("panic in a callback: ", recover())
		}
	}()
	result := (*callbacks[index].Load())()
	returned = true
	return C.uint(result)
}

//export baselineUnguarded
func baselineUnguarded(index C.uintptr_t) C.uint {
	return C.uint((*callbacks[index].Load())())
}
