package baseline

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

static unsigned (*synchronize)(void);

static int load_driver(void) {
	void *driver = dlopen("libcuda.so.1", RTLD_NOW);
	return driver && (synchronize = dlsym(driver, "cuCtxSynchronize"));
}

static unsigned ctx_synchronize(void) { return synchronize(); }
*/
import "C"

import (
	"errors"
	"fmt"
)

// Result is a CUresult other than CUDA_SUCCESS.
type Result uint32

func (r Result) Error() string { return fmt.Sprintf("CUDA error %d", uint32(r)) }

// LoadDriver must succeed before CtxSynchronize is called.
func LoadDriver() error {
	if C.load_driver() == 0 {
		return errors.New("cannot load cuCtxSynchronize from libcuda.so.1")
	}
	return nil
}

// CtxSynchronize calls cuCtxSynchronize through the pointer that dlsym gave.
func CtxSynchronize() error {
	if result := C.ctx_synchronize(); result != 0 {
		return Result(result)
	}
	return nil
}
