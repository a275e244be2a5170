//go:build !cgo

package main

// With pair.go, this file is the calls program for a build without cgo.

import (
	"encoding/json"
	"errors"
	"flag"
	"log"
	"os"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/ucxgen/ucxgen/generated/cuda"
)

var (
	lastError error
	lastValue int32

	ctxSynchronize, memsetD8, deviceGetAttribute uintptr
)

func byHandSynchronize() error {
	result, _, _ := purego.SyscallN(ctxSynchronize)
	return cuda.Result(result).Err()
}

func byHandMemset(memory cuda.DevicePtr, value uint8, n uint) error {
	result, _, _ := purego.SyscallN(memsetD8, uintptr(memory), uintptr(value), uintptr(n))
	return cuda.Result(result).Err()
}

func byHandAttribute(attribute cuda.DeviceAttribute, device cuda.Device) (int32, error) {
	var value int32
	result, _, _ := purego.SyscallN(deviceGetAttribute, uintptr(unsafe.Pointer(&value)), uintptr(attribute), uintptr(device))
	return value, cuda.Result(result).Err()
}

var pairs = map[string]pair{
	"purego/call": {
		generated: func(n int) error {
			for range n {
				lastError = cuda.CtxSynchronize()
			}
			return reachedStub()
		},
		baseline: func(n int) error {
			for range n {
				lastError = byHandSynchronize()
			}
			return reachedStub()
		},
	},
	"purego/arguments": {
		generated: func(n int) error {
			for range n {
				lastError = cuda.MemsetD8(4096, 1, 8)
			}
			return reachedStub()
		},
		baseline: func(n int) error {
			for range n {
				lastError = byHandMemset(4096, 1, 8)
			}
			return reachedStub()
		},
	},
	"purego/out-parameter": {
		generated: func(n int) error {
			for range n {
				lastValue, lastError = cuda.DeviceGetAttribute(1, 0)
			}
			return reachedStub()
		},
		baseline: func(n int) error {
			for range n {
				lastValue, lastError = byHandAttribute(1, 0)
			}
			return reachedStub()
		},
	},
}

func reachedStub() error {
	if !errors.Is(lastError, cuda.ErrorStubLibrary) {
		return errors.Join(errors.New("libcuda.so.1 is not NVIDIA's stub library"), lastError)
	}
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	duration := flag.Duration("time", time.Second, "how long to measure")
	flag.Parse()
	loops, ok := pairs[flag.Arg(0)]
	if !ok {
		log.Fatalf("there is no benchmark %q", flag.Arg(0))
	}
	driver := must(purego.Dlopen("libcuda.so.1", purego.RTLD_NOW))
	ctxSynchronize = must(purego.Dlsym(driver, "cuCtxSynchronize"))
	memsetD8 = must(purego.Dlsym(driver, "cuMemsetD8_v2"))
	deviceGetAttribute = must(purego.Dlsym(driver, "cuDeviceGetAttribute"))
	if err := json.NewEncoder(os.Stdout).Encode(must(loops.compare(*duration))); err != nil {
		log.Fatal(err)
	}
}
