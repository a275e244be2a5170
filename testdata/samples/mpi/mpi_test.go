// Package samples is an MPI program of one process, on bindings that had no rules.
package samples

import (
	"runtime"
	"testing"
	"unsafe"

	"example.com/bindings/mpi"
)

func TestOneProcess(t *testing.T) {
	runtime.LockOSThread() // MPI_Init allows only its own thread to call MPI
	check := func(what string, code int32) {
		t.Helper()
		if code != mpi.Success {
			t.Fatalf("%s: error %d", what, code)
		}
	}
	check("init", mpi.Init(nil, nil))

	rank, size := int32(-1), int32(-1)
	check("rank", mpi.CommRank(mpi.CommWorld(), &rank))
	check("size", mpi.CommSize(mpi.CommWorld(), &size))
	if rank != 0 || size != 1 {
		t.Errorf("got rank %d of %d, want 0 of 1", rank, size)
	}

	values, copied := [3]int32{7, 8, 9}, [3]int32{}
	check("all-reduce in place", mpi.Allreduce(mpi.InPlaceArg(), unsafe.Pointer(&values), 3, mpi.Int(), mpi.Sum(), mpi.CommWorld()))
	check("all-reduce", mpi.Allreduce(unsafe.Pointer(&values), unsafe.Pointer(&copied), 3, mpi.Int(), mpi.Sum(), mpi.CommWorld()))
	if want := [3]int32{7, 8, 9}; values != want || copied != want {
		t.Errorf("got %v and %v, want %v", values, copied, want)
	}
	check("finalize", mpi.Finalize())
}
