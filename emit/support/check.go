package support

// #cgo race ucxgen_check goexperiment.cgocheck2 CFLAGS: -DUCXGEN_CHECKED=1
// #ifndef UCXGEN_CHECKED
// #define UCXGEN_CHECKED 0
// #endif
// static void ucxgen_check(void *p) { (void)p; }
import "C"

import "unsafe"

// ucxgenChecked turns cgo's pointer checks on. The stubs pass pointers as char
// pointers, which cgo does not check, because checking costs more than the call.
const ucxgenChecked = C.UCXGEN_CHECKED != 0

// ucxgenCheck has cgo check p, and says in its panic which parameter is at fault.
func ucxgenCheck(what, fault string, p unsafe.Pointer) {
	if !ucxgenPasses(p) {
		panic(what + " " + fault)
	}
}

func ucxgenPasses(p unsafe.Pointer) (ok bool) {
	defer func() { ok = recover() == nil }()
	C.ucxgen_check(p)
	return true
}

const ucxgenHoldsUnpinned = "points to memory that holds an unpinned Go pointer"

func ucxgenCheckPointer(what string, p unsafe.Pointer) { ucxgenCheck(what, ucxgenHoldsUnpinned, p) }

// ucxgenCheckPointee checks a copy of *p. Given p itself, cgo would check the
// whole object that *p is a field of, and blame pointers that C never sees.
func ucxgenCheckPointee[T any](what string, p *T) {
	if p != nil {
		pointee := *p
		ucxgenCheckPointer(what, unsafe.Pointer(&pointee))
	}
}

func ucxgenCheckElements[T any](what string, elements []T) {
	for i := range elements {
		ucxgenCheckPointee(what, &elements[i])
	}
}

// ucxgenCheckKept panics if p is unpinned Go memory, which is just when cgo
// rejects an object that holds p.
func ucxgenCheckKept(what string, p unsafe.Pointer) {
	ucxgenCheck(what, "is kept by C after the call, so it must be pinned with a runtime.Pinner", unsafe.Pointer(&struct{ p unsafe.Pointer }{p}))
}
