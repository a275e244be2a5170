package runtimetest

import (
	"math"
	"runtime"
	"testing"
	"unsafe"

	sentinels "example.com/golden/sentinel_arguments"
)

func TestSentinelsReachC(t *testing.T) {
	grow := sentinels.NewReduceStepFunc(func() { growStack(2000); runtime.GC() })
	defer grow.Free()
	inPlace := sentinels.InPlaceArg()
	want(t, sentinels.Reduce(inPlace, grow), 1)
	want(t, sentinels.IsInPlace(inPlace), 1)
	want(t, sentinels.Reduce(sentinels.FailedArg_(), 0), math.MaxUint64)
	want(t, sentinels.Reduce(nil, 0), 0)
	want(t, sentinels.Reduce(unsafe.Pointer(sentinels.UnweightedArg()), 0), 2)
	want(t, sentinels.Weigh(sentinels.UnweightedArg()), 2)
	want(t, sentinels.Weigh(sentinels.NoWeightsArg()), 0)
	want(t, sentinels.Visit(sentinels.FirstNodeArg()), 3)
	want(t, sentinels.Visit(sentinels.LastNodeArg()), math.MaxUint64)
	want(t, sentinels.FailedArg(), 7)
}

func TestOneSentinelFitsEachFunctionPointer(t *testing.T) {
	want(t, sentinels.BindText(sentinels.TransientArg), math.MaxUint64)
	want(t, sentinels.BindBlob(sentinels.TransientArg), math.MaxUint64)
	want(t, sentinels.BindBlob(sentinels.IgnoreArg), 1)
	want(t, sentinels.Transient, sentinels.Destructor(sentinels.TransientArg))
}

// Such a parameter crosses as an integer, yet what it points to must not move.
func TestPointerWhereASentinelFits(t *testing.T) {
	grow := sentinels.NewFillStepFunc(func() { growStack(4000); runtime.GC() })
	defer grow.Free()
	var n int32
	sentinels.Fill(unsafe.Pointer(&n), grow)
	want(t, n, 5)
}
