package support

// #cgo LDFLAGS: -ldl
// #include <dlfcn.h>
// #include <stdint.h>
// #include <stdio.h>
//
// // Only a package with startup rules has this.
// __attribute__((weak)) void ucxgen_package_loaded(void *library);
//
// // dlerror is per thread, so it has to be read within the same call.
// static uintptr_t ucxgen_open(const char *name, char *cause, size_t size) {
// 	void *library = dlopen(name, RTLD_NOW);
// 	if (!library) snprintf(cause, size, "%s", dlerror());
// 	else if (ucxgen_package_loaded) ucxgen_package_loaded(library);
// 	return (uintptr_t)library;
// }
//
// // Not every C library has this.
// __attribute__((weak)) void *dlvsym(void *library, const char *symbol, const char *version);
//
// static uintptr_t ucxgen_find(uintptr_t library, const char *symbol, const char *version) {
// 	if (!*version) return (uintptr_t)dlsym((void *)library, symbol);
// 	return dlvsym ? (uintptr_t)dlvsym((void *)library, symbol, version) : 0;
// }
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// ErrUnavailable is wrapped by the error of any call for which the library, or
// the function within it, is missing. The error's text names which.
var ErrUnavailable = errors.New("unavailable")

// ucxgenLibraries are the names to try, in order.
var ucxgenLibraries = []string{"libexample.so"}

// ucxgenLibrary is the first of them that opens.
type ucxgenLibrary struct {
	name   string
	handle C.uintptr_t
}

var ucxgenOpen = sync.OnceValues(func() (ucxgenLibrary, error) {
	var causes []string
	for _, name := range ucxgenLibraries {
		var cause [512]byte
		if handle := C.ucxgen_open(ucxgenChars(name), (*C.char)(unsafe.Pointer(&cause)), C.size_t(len(cause))); handle != 0 {
			return ucxgenLibrary{name, handle}, nil
		}
		causes = append(causes, ucxgenArrayString(cause[:]))
	}
	return ucxgenLibrary{}, fmt.Errorf("%s is %w: %s", strings.Join(ucxgenLibraries, " or "), ErrUnavailable, strings.Join(causes, "; "))
})

// ucxgenSymbol is a function or variable that is looked up when first used.
type ucxgenSymbol struct {
	goName, cName, symbol string
	version               string // empty for the default
	threadLocal           bool
	address               atomic.Uintptr
}

// find looks s up, and remembers its address unless each thread has its own.
func (s *ucxgenSymbol) find() (uintptr, error) {
	library, err := ucxgenOpen()
	if err != nil {
		return 0, err
	}
	address := uintptr(C.ucxgen_find(library.handle, ucxgenChars(s.symbol), ucxgenChars(s.version)))
	if address == 0 {
		return 0, fmt.Errorf("%s is %w in %s", strings.TrimSuffix(s.symbol+"@"+s.version, "@"), ErrUnavailable, library.name)
	}
	if !s.threadLocal {
		s.address.Store(address)
	}
	return address, nil
}

func ucxgenAvailable(symbols []*ucxgenSymbol, names []string) error {
	if _, err := ucxgenOpen(); err != nil {
		return err
	}
	for _, name := range names {
		i := slices.IndexFunc(symbols, func(s *ucxgenSymbol) bool { return name == s.goName || name == s.cName || name == s.symbol })
		if i < 0 {
			return fmt.Errorf("%s is %w: this package does not bind it", name, ErrUnavailable)
		}
		if _, err := symbols[i].find(); err != nil {
			return err
		}
	}
	return nil
}

func ucxgenChars(s string) *C.char { return (*C.char)(unsafe.Pointer(ucxgenCString(s, s))) }
