package runtimetest

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"unsafe"

	"example.com/golden/comments"
	"example.com/golden/declarators"
	inline "example.com/golden/inline_expressions"
	"example.com/golden/keyword_names"
	"example.com/golden/macro_shadows_function"
	"example.com/golden/tag_namespace"
	"example.com/golden/variadic_function"
)

func TestKeywordNames(t *testing.T) {
	rule := keyword_names.RouteRule{Type: 1, X__type: 2, X_type_: 3, Range: 4, MaxHops: 5, X_maxHops: 6}
	want(t, fmt.Sprint(rule), "{Type:1 X__type:2 X_type_:3 Range:4 Func:0x0 MaxHops:5 X_maxHops:6}")
	want(t, keyword_names.RouteSelect(1, 2, 3, 4), 1234)
	want(t, keyword_names.RouteCopy(new(byte), 5, unsafe.Pointer(new(int)), 2, 9), 7)
	want(t, keyword_names.RouteCopy(nil, 5, nil, 2, 9), 9)
}

func TestMacroShadowsFunction(t *testing.T) {
	var info macro_shadows_function.PortInfo
	macro_shadows_function.PortQuery(3, &info)
	want(t, info, macro_shadows_function.PortInfo{State: 3, Lanes: 4})
	want(t, macro_shadows_function.ArenaReserve(1<<40), 1<<40+64)
}

func TestTagNamespace(t *testing.T) {
	var stats tag_namespace.PoolStats
	tag_namespace.PoolStatsFunc(&stats)
	want(t, stats.Hits, 3)
	cursors := []tag_namespace.CursorPtr{{Position: 5, Step: 2}}
	want(t, tag_namespace.CursorNext(cursors[0]), 7)
	entry := tag_namespace.LockEntry{Held: tag_namespace.LockMode(1), Fallback: tag_namespace.LockExclusive}
	want(t, fmt.Sprint(entry), "{Held:1 Wanted:0 Fallback:LOCK_EXCLUSIVE}")
	want(t, unsafe.Sizeof(entry.Held), 1)
	want(t, unsafe.Sizeof(tag_namespace.LockModeEnum(0)), 4)
}

func TestVariadicFunction(t *testing.T) {
	want(t, variadic_function.MetricPair(2, 3), 5)
	want(t, variadic_function.MetricVersion(), 3)
	want(t, variadic_function.MetricRevision(), 2) //nolint:staticcheck // deprecated, and must still work
}

func TestComments(t *testing.T) {
	var queue comments.Queue
	comments.QueueOpen(&queue, comments.OrderFifo)
	want(t, queue.Limit, comments.QueueLimit)
}

func TestDeclarators(t *testing.T) {
	m := declarators.Matrix{{1, 2, 3}, {4, 5, 6}}
	want(t, declarators.MatrixAt(&m[0], 1, 2), 6)
	want(t, *declarators.MatrixRow(&m, 1), [3]int32{4, 5, 6})
	want(t, declarators.Pick(true).Call(1), 2)
	wantPanic(t, "NULL", func() { declarators.Pick(false).Call(1) })
	want(t, declarators.NewTile(1, 2, 3, 4), 10)
	for range 20 {
		want(t, uintptr(unsafe.Pointer(declarators.NewTile_()))%128, 0)
	}

	chain := declarators.Chain{StringField: 1, SetValue: 2}
	chain.Next = &chain
	chain.SetValue_(3)
	want(t, fmt.Sprint(chain), fmt.Sprintf("{Next:%p StringField:1 SetValue:2 Value:3 Text:0x3}", &chain))

	var bits declarators.WideBits
	declarators.WideBitsFill(&bits)
	minusTwo := [16]byte{254, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255}
	want(t, bits.Wide(), minusTwo)
	var same declarators.WideBits
	same.SetLead(2)
	same.SetWide(minusTwo)
	same.Tail = 5
	want(t, same, bits)
}

func TestPassingByValue(t *testing.T) {
	want(t, declarators.PairScale(declarators.Pair{Tag: 'x', Weight: 3}, 0.5), declarators.Pair{Tag: 'x', Weight: 1.5})
	var word declarators.Word
	word.SetReal(2)
	word = declarators.WordNegate(word)
	want(t, word.Real(), -2)
	want(t, declarators.Conjugate(1+2i), 1-2i)
	want(t, declarators.Shorten(declarators.Widen(0.1)), 0.1)
	want(t, declarators.VectorLast(declarators.VectorFill(7)), 7)
}

func TestLiterals(t *testing.T) {
	want(t, declarators.StaticLimit, 12)
	want(t, declarators.StaticName, "fixed")
	want(t, declarators.StaticPair().Weight, 2.5)
	want(t, declarators.CConst+declarators.String, 1)
	want(t, declarators.LiteralOctal, 15)
	want(t, declarators.LiteralBinary, 5)
	want(t, declarators.LiteralChar, 10)
	want(t, declarators.LiteralMulti, 'a'<<8|'b')
	want(t, declarators.LiteralWideChar, 'é')
	want(t, declarators.LiteralString, "a\tbA\xff\"*/ //go:build")
	want(t, declarators.LiteralWideString, "é")
	want(t, declarators.LiteralBool, true)
	want(t, declarators.LiteralHuge>>99, 2)
	want(t, declarators.LiteralNull, 0)
}

type integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// agree compares a function in Go with the same in C, on inputs of every magnitude.
func agree[A, B integer, R comparable](t *testing.T, inGo, inC func(A, B) R) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	input := func() int64 { return int64(random.Uint64()) >> random.IntN(65) }
	for range 5000 {
		if a, b := A(input()), B(input()); inGo(a, b) != inC(a, b) {
			t.Fatalf("for %v and %v, Go gives %v and C gives %v", a, b, inGo(a, b), inC(a, b))
		}
	}
}

func TestInlineExpressionsAgreeWithC(t *testing.T) {
	agree(t, inline.Promote, inline.ViaPromote)
	agree(t, inline.Narrow, inline.ViaNarrow)
	agree(t, inline.MixedSign, inline.ViaMixedSign)
	agree(t, inline.Precedence, inline.ViaPrecedence)
	agree(t, inline.Divide, inline.ViaDivide)
	agree(t, inline.Shift, inline.ViaShift)
	agree(t, inline.Truth, inline.ViaTruth)
	agree(t, inline.Choose, inline.ViaChoose)
	agree(t, inline.Classify, inline.ViaClassify)
	agree(t, inline.WrapConstant, inline.ViaWrapConstant)
	agree(t, inline.Either, inline.ViaEither)
	agree(t, inline.Repeated, inline.ViaRepeated)
	agree(t, inline.Always, inline.ViaAlways)
	agree(t, inline.Never, inline.ViaNever)
	agree(t, inline.GuardedDivide, inline.ViaGuardedDivide)
	agree(t, func(a int16, b uint8) bool { return inline.Logic(a, b&1 == 0) },
		func(a int16, b uint8) bool { return inline.ViaLogic(a, b&1 == 0) })
	want(t, inline.Dereference(new(int32(4))), 4)
	want(t, inline.Halve(3), 1.5)
}
