package main

import (
	"errors"

	"github.com/ucxgen/ucxgen/examples/bench/baseline"
	"github.com/ucxgen/ucxgen/generated/cuda"
	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

// These pairs each stand for a shape of binding. Their C functions do next to
// nothing, so that the binding's cost is all that shows.

func outParameter() (pair, error) {
	major, minor, release := baseline.GetVersion()
	want := int(major + minor + release)
	return pair{
		generated: func(n int) error {
			var sum uint32
			for range n {
				major, minor, release := ucp.GetVersion()
				sum += major + minor + release
			}
			return expect("sum of versions", int(sum), n*want)
		},
		baseline: func(n int) error {
			var sum uint32
			for range n {
				major, minor, release := baseline.GetVersion()
				sum += major + minor + release
			}
			return expect("sum of versions", int(sum), n*want)
		},
	}, nil
}

func loadedCall() (pair, error) {
	if err := cuda.CtxSynchronize(); !errors.Is(err, cuda.ErrorStubLibrary) {
		return pair{}, errors.Join(errors.New("libcuda.so.1 is not NVIDIA's stub library"), err)
	}
	return pair{
		generated: func(n int) error {
			for range n {
				if lastError = cuda.CtxSynchronize(); lastError == nil {
					return errNoError
				}
			}
			return nil
		},
		baseline: func(n int) error {
			for range n {
				if lastError = baseline.CtxSynchronize(); lastError == nil {
					return errNoError
				}
			}
			return nil
		},
	}, baseline.LoadDriver()
}

func callback(guarded bool) (pair, error) {
	generated := ucs.NewCallback(func(uintptr) uint32 { return 1 })
	function, index := baseline.NewCallback(func() uint32 { return 1 }, guarded)
	return pair{
		generated: func(n int) error {
			return expect("callbacks", baseline.CallRepeatedly(uintptr(generated), 0, n), n)
		},
		baseline: func(n int) error {
			return expect("callbacks", baseline.CallRepeatedly(function, index, n), n)
		},
	}, nil
}

func macro() (pair, error) {
	const operations = 10 * shortRound // the generated side is too quick for fewer
	var want uint64
	for size := range uint(operations) {
		want += baseline.MakeContig(size)
	}
	return pair{
		operations: operations,
		generated: func(n int) error {
			var sum ucp.Datatype
			for size := range uint(n) {
				sum += ucp.DTMakeContig(size)
			}
			return expect("sum of datatypes", int(sum), int(want))
		},
		baseline: func(n int) error {
			var sum uint64
			for size := range uint(n) {
				sum += baseline.MakeContig(size)
			}
			return expect("sum of datatypes", int(sum), int(want))
		},
	}, nil
}
