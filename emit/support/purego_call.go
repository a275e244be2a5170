//go:build linux && !cgo

package support

import (
	"reflect"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

var ucxgenErrnoLocation = ucxgenLibc("__errno_location")

// ucxgenClearErrno keeps the goroutine on its thread, whose errno it clears and
// returns, until ucxgenTakeErrno. On Linux purego does not report errno.
func ucxgenClearErrno() *int32 {
	runtime.LockOSThread()
	address, _, _ := purego.SyscallN(ucxgenErrnoLocation())
	errno := (*int32)(ucxgenPointer(address))
	*errno = 0
	return errno
}

func ucxgenTakeErrno(errno *int32) int32 {
	value := *errno
	runtime.UnlockOSThread()
	return value
}

type ucxgenFuncKey struct {
	address uintptr
	result  reflect.Type
}

var ucxgenFuncs sync.Map // from a ucxgenFuncKey to what ucxgenFunc returns

// ucxgenFunc returns the C function at address, for a call that SyscallN cannot make.
// Each float64 that it gets goes in a floating-point register, and the rest as in SyscallN.
func ucxgenFunc[R any](address uintptr) func(...any) R {
	key := ucxgenFuncKey{address, reflect.TypeFor[R]()}
	if known, ok := ucxgenFuncs.Load(key); ok {
		return known.(func(...any) R)
	}
	var function func(...any) R
	purego.RegisterFunc(&function, address)
	ucxgenFuncs.Store(key, function)
	return function
}
