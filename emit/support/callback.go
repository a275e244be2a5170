package support

// #define UCXGEN_SLOTS 4096
// extern unsigned long ucxgen_package_dispatchers[UCXGEN_SLOTS];
// extern void ucxgen_package_trampolines(void);
import "C"

import (
	"fmt"
	"sync/atomic"
	"unsafe"
)

const (
	ucxgenSlots          = C.UCXGEN_SLOTS
	ucxgenTrampolineSize = 16
)

var (
	// ucxgenCallbacks holds, for each trampoline in use, the func that unpacks a
	// frame of arguments, calls the user's func and stores its result.
	ucxgenCallbacks [ucxgenSlots]atomic.Pointer[func(frame unsafe.Pointer)]
	ucxgenNextSlot  atomic.Uint64
)

// ucxgenNewCallback takes the slots in turn, so that one that was just freed is
// the last to be used again, and a late call from C finds it empty.
func ucxgenNewCallback(dispatcher unsafe.Pointer, run func(frame unsafe.Pointer)) uintptr {
	first := ucxgenNextSlot.Load()
	for i := range uint64(ucxgenSlots) {
		if slot := (first + i) % ucxgenSlots; ucxgenCallbacks[slot].CompareAndSwap(nil, &run) {
			ucxgenNextSlot.Store(slot + 1)
			C.ucxgen_package_dispatchers[slot] = C.ulong(uintptr(dispatcher))
			return uintptr(C.ucxgen_package_trampolines) + uintptr(slot)*ucxgenTrampolineSize
		}
	}
	panic(fmt.Sprintf("all %d callback slots are in use: free callbacks, or raise callback_slots and regenerate", ucxgenSlots))
}

func ucxgenFreeCallback(address uintptr) {
	offset := address - uintptr(C.ucxgen_package_trampolines)
	switch slot := offset / ucxgenTrampolineSize; {
	case address == 0:
	case slot >= ucxgenSlots:
		panic("Free of a function pointer that Go did not make")
	case ucxgenCallbacks[slot].Swap(nil) == nil:
		panic("Free of a callback that is already free")
	}
}

//export ucxgen_package_run
func ucxgen_package_run(slot C.uint, frame *C.char) {
	run := ucxgenCallbacks[slot].Load()
	if run == nil {
		ucxgenCrash("C called a callback after its Free")
	}
	returned := false
	defer func() {
		if !returned {
			ucxgenStopUnwinding(recover())
		}
	}()
	(*run)(unsafe.Pointer(frame))
	returned = true
}
