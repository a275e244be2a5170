package tests

import (
	"os"
	"strings"
	"testing"
	"unsafe"

	"example.com/bindings/edge"
	"example.com/bindings/loaded"
)

func TestWideVectors(t *testing.T) {
	if !strings.Contains(string(must(os.ReadFile("/proc/cpuinfo"))), " avx ") {
		if t.Log("this processor has no AVX"); os.Getenv("CI") == "true" {
			t.Fail()
		}
		return
	}
	lanes := unsafe.Pointer(&[4]float64{1, 2, 3, 4})
	v := *(*edge.V4)(lanes)
	sum := edge.Add(v, v)
	want(t, *(*[4]float64)(unsafe.Pointer(&sum)), [4]float64{2, 4, 6, 8})

	if strings.Contains(os.Getenv("CC"), "clang") {
		want(t, panicOf(func() { edge.Last(v) }), "edge.Last: clang cannot pass its vectors in registers: build with gcc")
		return
	}
	want(t, edge.Last(v), 4)
	want(t, must(loaded.Last(*(*loaded.V4)(lanes))), 4)
}
