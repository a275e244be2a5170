// Calls checks one call for each shape of function in the cuda profile against a
// real driver. It is written to CUDA 13's signatures.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/ucxgen/ucxgen/generated/cuda"
)

var checks, failures int

func main() {
	check(cuda.Init(0))
	device := must(cuda.DeviceGet(0))
	ctx := must(cuda.DevicePrimaryCtxRetain(device))
	runtime.LockOSThread()
	check(cuda.CtxSetCurrent(ctx))
	stream := must(cuda.StreamCreate(cuda.StreamNonBlocking))

	queries(device, ctx, stream)
	statuses(stream)
	deviceMemory(stream)
	hostMemory()
	virtualMemory(device)
	texture()
	code(stream)
	graph(ctx, stream)
	capture(stream)

	check(cuda.StreamDestroy(stream))
	check(cuda.DevicePrimaryCtxRelease(device))
	fmt.Printf("failed: %d of %d checks\n", failures, checks)
	if failures > 0 {
		os.Exit(1)
	}
}

func queries(device cuda.Device, ctx cuda.Context, stream cuda.Stream) {
	want("error name", must(cuda.GetErrorName(cuda.ErrorOutOfMemory)), "CUDA_ERROR_OUT_OF_MEMORY")
	want("current context", must(cuda.CtxGetCurrent()), ctx)
	want("stream's context", must(cuda.StreamGetCtx(stream)), ctx)
	want("stream's flags", must(cuda.StreamGetFlags(stream)), cuda.StreamNonBlocking)

	_, active, err := cuda.DevicePrimaryCtxGetState(device)
	check(err)
	want("an int as a bool", active, true)

	free, total, err := cuda.MemGetInfo()
	check(err)
	want("free memory comes first", free < total, true)

	address, status, err := cuda.GetProcAddress("cuMemAlloc", 12000, cuda.GetProcAddressDefault)
	check(err)
	want("symbol", address != 0 && status == cuda.GetProcAddressSuccess, true)
}

func statuses(stream cuda.Stream) {
	_, err := cuda.MemAlloc(1 << 50)
	want("out of memory", errors.Is(err, cuda.ErrorOutOfMemory) && cuda.Failed(err), true)

	// The callback holds up the stream, so that the query finds work left.
	release, userData := make(chan struct{}), make(chan uintptr, 1)
	hold := cuda.NewStreamCallback(func(_ cuda.Stream, _ cuda.Result, data uintptr) {
		<-release
		userData <- data
	})
	defer hold.Free()
	check(cuda.StreamAddCallback(stream, hold, 42, 0))
	err = cuda.StreamQuery(stream)
	want("not ready", errors.Is(err, cuda.ErrorNotReady) && !cuda.Failed(err), true)
	close(release)
	check(cuda.StreamSynchronize(stream))
	want("user data", <-userData, 42)
}

func want[T comparable](what string, got, expected T) {
	checks++
	if got != expected {
		failures++
		fmt.Printf("%s: got %v, want %v\n", what, got, expected)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
