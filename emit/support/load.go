package support

// #cgo LDFLAGS: -ldl
// #include <dlfcn.h>
// #include <stdint.h>
// #include <stdio.h>
//
// // dlerror is per thread, so it has to be read within the same call.
// static uintptr_t ucxgen_open(const char *name, char *cause, size_t size) {
// 	void *library = dlopen(name, RTLD_NOW);
// 	if (!library) snprintf(cause, size, "%s", dlerror());
// 	return (uintptr_t)library;
// }
//
// static uintptr_t ucxgen_find(uintptr_t library, const char *symbol) {
// 	return (uintptr_t)dlsym((void *)library, symbol);
// }
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// ErrUnavailable is wrapped by the error of any call for which the library, or
// the function within it, is missing. The error's text names which.
var ErrUnavailable = errors.New("unavailable")

// ucxgenLibrary is a shared library that is opened when first needed.
type ucxgenLibrary struct {
	candidates []string

	once   sync.Once
	name   string
	handle C.uintptr_t
	err    error
}

// ucxgenSymbol is a function or variable that is looked up when first used.
type ucxgenSymbol struct {
	goName, cName, symbol string
	address               atomic.Uintptr
}

func (l *ucxgenLibrary) open() error {
	l.once.Do(func() {
		var causes []string
		for _, l.name = range l.candidates {
			var cause [512]byte
			l.handle = C.ucxgen_open(ucxgenChars(l.name), (*C.char)(unsafe.Pointer(&cause)), C.size_t(len(cause)))
			if l.handle != 0 {
				return
			}
			causes = append(causes, ucxgenArrayString(cause[:]))
		}
		l.err = fmt.Errorf("%s is %w: %s", strings.Join(l.candidates, " or "), ErrUnavailable, strings.Join(causes, "; "))
	})
	return l.err
}

// find looks s up. Stubs call it only while s has no address.
func (l *ucxgenLibrary) find(s *ucxgenSymbol) error {
	if err := l.open(); err != nil {
		return err
	}
	address := C.ucxgen_find(l.handle, ucxgenChars(s.symbol))
	if address == 0 {
		return fmt.Errorf("%s is %w in %s", s.symbol, ErrUnavailable, l.name)
	}
	s.address.Store(uintptr(address))
	return nil
}

func (l *ucxgenLibrary) available(symbols []*ucxgenSymbol, names []string) error {
	err := l.open()
	for i := 0; i < len(names) && err == nil; i++ {
		err = fmt.Errorf("%s is %w: this package does not bind it", names[i], ErrUnavailable)
		for _, s := range symbols {
			if names[i] == s.goName || names[i] == s.cName || names[i] == s.symbol {
				err = l.find(s)
			}
		}
	}
	return err
}

func ucxgenChars(s string) *C.char { return (*C.char)(unsafe.Pointer(ucxgenCString(s, s))) }
