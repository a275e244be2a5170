package support

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"
)

var ucxgenPanicHandler atomic.Pointer[func(value any)]

// OnCallbackPanic sets what happens when one of this package's callbacks panics,
// since a panic cannot unwind through C. The handler gets the panic's value, and
// C then gets the result that the callback's type documents, or else zero. With
// no handler, or nil, the program prints the panic and exits.
func OnCallbackPanic(handler func(value any)) { ucxgenPanicHandler.Store(&handler) }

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
