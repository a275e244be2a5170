package runtimetest

import (
	"fmt"
	"testing"

	"example.com/golden/macros"
	"example.com/golden/params"
	"example.com/golden/selection"
)

func TestOutParameters(t *testing.T) {
	want(t, fmt.Sprint(params.Divide(17, 5)), "1 3 2")
	size, unit, exact := params.Measure()
	want(t, size, params.Size{Width: 3, Height: 4})
	want(t, unit, "cm")
	want(t, exact, true)
	misalignment, _ := params.Misalignment()
	want(t, misalignment, 0)
}

func TestStrings(t *testing.T) {
	want(t, params.Length("héllo"), 6)
	want(t, params.Length(""), 0)
	want(t, params.OptionalLength(""), -1)
	want(t, params.RawLength(nil), -1)
	wantPanic(t, "params.Length: text contains a NUL", func() { params.Length("a\x00b") })
	want(t, params.Label(7), "box-7")
	want(t, params.Label(123456), "box-123")
}

func TestSlices(t *testing.T) {
	want(t, params.Sum([]int32{1, 2, 3}), 6)
	want(t, params.Sum(nil), 0)
	wantPanic(t, "values is too long", func() { params.Sum(make([]int32, 256)) })
	want(t, params.Dot([]int32{1, 2}, []int32{10, 100}), 210)
	want(t, params.Dot([]int32{1, 2}, nil), 3)
	wantPanic(t, "b must be as long", func() { params.Dot([]int32{1, 2}, []int32{1}) })
	wantPanic(t, "a must be as long", func() { params.Dot(nil, []int32{1}) })
	want(t, fmt.Sprint(params.Second(nil, []int32{1, 2})), "[1 2]")

	data := []byte("abcd")
	params.Fill(data[1:3], 'x')
	want(t, string(data), "axxd")
	want(t, fmt.Sprint(params.Primes()), "[2 3 5 7]")

	ids := make([]int32, 3)
	want(t, params.List(nil), 3)
	want(t, params.List(ids[:2]), 3)
	want(t, fmt.Sprint(ids), "[10 11 0]")
}

func TestMacrosAndVariadics(t *testing.T) {
	want(t, macros.Tag(2), 21)
	want(t, macros.IsError(1<<64-100), true)
	want(t, macros.IsError(1<<64-101), false)
	*macros.Counter() = 0
	cell := macros.Cell{Value: 1}
	macros.Bump(&cell, 4)
	want(t, cell.Value, 5)
	want(t, macros.Double(21), 42)
	want(t, macros.Calls(), 2)
	want(t, macros.Sum("i", 3), 3)
	want(t, macros.SumMixed("id", -3, 0.5), -2.5)
}

func TestSelection(t *testing.T) {
	table := selection.Table{Position: selection.Cursor{Row: 1}, RowID: selection.MaxRowID, Range: selection.Span{Low: 2}}
	before := table
	selection.Touch(&table)
	want(t, selection.Touch(&table), 2)
	want(t, table.Cache == before.Cache, false)
	want(t, fmt.Sprint(table.Extra), "{opaque:0x02000000}")
	want(t, selection.Begin(), selection.Token(1))
	want(t, selection.Commit(selection.Job(2)), 1)
	want(t, selection.Describe(selection.Stderr()), 2)
	want(t, selection.Labs(-4), 4)
	want(t, selection.Version(), 6)
}
