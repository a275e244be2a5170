package runtimetest

import (
	"fmt"
	"math"
	"runtime"
	"testing"
	"unsafe"

	"example.com/golden/expressions"
	loaded "example.com/golden/expressionsloaded"
)

func TestAddressMacros(t *testing.T) {
	group := expressions.GroupAll()
	want(t, expressions.Everyone(), group)
	want(t, expressions.GroupMacro(), group)
	want(t, expressions.NewAddMacro(), group)
	want(t, expressions.ThirdRank(), &group.Ranks[2])
	want(t, expressions.Ranks(), &group.Ranks)
	want(t, expressions.NextRank(), &group.Ranks[1])
	want(t, expressions.RankOf(expressions.World()), int64(42))
	want(t, expressions.DefaultAdd().Call(2, 3), 5)
}

func TestMacrosThatCWorksOut(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	*expressions.Error() = 11
	want(t, *expressions.ErrorLocation(), 11)
	expressions.ClearError()
	want(t, *expressions.Error(), 0)
	want(t, expressions.CurrentSize(), &expressions.GroupAll().Size)
	want(t, expressions.High(), 9)
	want(t, expressions.Seven(), int32(7))
}

func TestAddressMacrosOfALoadedLibrary(t *testing.T) {
	world, err := loaded.World()
	wantError(t, err, nil)
	want(t, fmt.Sprint(loaded.RankOf(world)), "42 <nil>")
	rank, err := loaded.ThirdRank()
	wantError(t, err, nil)
	want(t, rank, expressions.ThirdRank())
	_, err = loaded.Nobody()
	wantError(t, err, loaded.ErrUnavailable)
}

func TestCompoundLiterals(t *testing.T) {
	want(t, expressions.Teal(), expressions.Color{Green: 128, Blue: 128})
	want(t, expressions.Navy(), expressions.Color{Blue: 128})
	want(t, expressions.Second().TvSec, 1)
	want(t, expressions.ZeroInitializer(), 0)
	want(t, expressions.GroupInitializer().Size, 3)
	want(t, loaded.Teal(), loaded.Color{Green: 128, Blue: 128})
	want(t, loaded.Navy(), loaded.Color{Blue: 128})
	want(t, fmt.Sprint(loaded.BitsInitializer()), fmt.Sprint(expressions.BitsInitializer()))

	// The compiler made the first, and is the judge of the second.
	fromC, fromGo := expressions.ConfigInitializer(), loaded.ConfigInitializer()
	want(t, fromC.Blocking, math.MinInt32)
	want(t, unsafe.String(fromGo.Name, 4), "net\x00")
	fromC.Name, fromGo.Name = nil, nil
	want(t, fmt.Sprint(fromGo), fmt.Sprint(fromC))
}

func TestCallbackWithEmptyParentheses(t *testing.T) {
	compare := expressions.NewCompare(func(a int64, b float64) int32 { return int32(float64(a) - 2*b) })
	defer compare.Free()
	want(t, expressions.Order(compare, 9, 1.5), 6)
	want(t, compare.Call(9, 2), 5)
}
