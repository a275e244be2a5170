//go:build !race && !ucxgen_check && !goexperiment.cgocheck2

package runtimetest

import (
	"testing"

	"example.com/golden/callbacks"
	"example.com/golden/lifetimes"
	"example.com/golden/linked"
	"example.com/golden/loaded"
	"example.com/golden/params"
	"example.com/golden/status"
)

var lastError error

func TestCallsDoNotAllocate(t *testing.T) {
	letter, values := new(lifetimes.Letter), []int32{1, 2}
	compare := callbacks.NewCompare(func(a, b int32) int32 { return a - b })
	defer compare.Free()
	for name, call := range map[string]func(){
		"pointer":        func() { lifetimes.Send(letter) },
		"slice":          func() { params.Sum(values) },
		"out-parameters": func() { params.Divide(7, 2) },
		"by value":       func() { linked.Swap(linked.Vector{X: 1}) },
		"small status":   func() { lastError = status.Run(-2) },
		"large status":   func() { _, lastError = loaded.Poll(0) },
		"status pointer": func() { _, lastError = status.Start(-2) },
		"errno":          func() { lastError = status.Code(16, 0) },
		"callback":       func() { callbacks.CompareFunc(compare, 1, 2) },
	} {
		if n := testing.AllocsPerRun(100, call); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}
