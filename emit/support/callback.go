package support

// #define UCXGEN_SLOTS 4096
// extern unsigned long ucxgen_package_dispatchers[UCXGEN_SLOTS];
// extern void ucxgen_package_trampolines(void);
import "C"

import (
	"fmt"
	"os"
	"runtime/debug"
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
	ucxgenCallbacks    [ucxgenSlots]atomic.Pointer[func(frame unsafe.Pointer)]
	ucxgenNextSlot     atomic.Uint64
	ucxgenPanicHandler atomic.Pointer[func(value any)]
)

// OnCallbackPanic sets what happens when one of this package's callbacks panics,
// since a panic cannot unwind through C. The handler gets the panic's value, and
// C then gets the result that the callback's type documents, or else zero. With
// no handler, or nil, the program prints the panic and exits.
func OnCallbackPanic(handler func(value any)) { ucxgenPanicHandler.Store(&handler) }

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

func ucxgenStopUnwinding(value any) {
	handler := ucxgenPanicHandler.Load()
	switch {
	case value == nil:
		ucxgenCrash("runtime.Goexit in a callback from C")
	case handler == nil || *handler == nil:
		ucxgenCrash(fmt.Sprint("panic in a callback from C: ", value))
	}
	handled := false
	defer func() {
		if !handled {
			ucxgenCrash(fmt.Sprint("panic in the OnCallbackPanic handler: ", recover()))
		}
	}()
	(*handler)(value)
	handled = true
}

func ucxgenCrash(message string) {
	fmt.Fprintf(os.Stderr, "fatal error: %s\n\n%s", message, debug.Stack())
	os.Exit(2)
}
