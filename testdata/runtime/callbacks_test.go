package runtimetest

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/golden/callbacks"
)

func TestCallbackArguments(t *testing.T) {
	var got string
	log := callbacks.NewLog(func(message string, data []byte, userData uintptr) {
		got = fmt.Sprintf("%s %x %d", message, data, userData)
	})
	defer log.Free()
	callbacks.LogFunc(log, 5)
	want(t, got, "hello 010203 5")

	move := callbacks.NewMove(func(from callbacks.Point, by float32, a, b, c, d, e, f int64, g int8) callbacks.Point {
		growStack(2000)
		got = fmt.Sprint(a, b, c, d, e, f, g)
		return callbacks.Point{X: from.X + float64(by), Y: from.Y + 1}
	})
	defer move.Free()
	want(t, callbacks.MoveFunc(move), callbacks.Point{X: 1.75, Y: 3})
	want(t, got, "1 2 3 4 5 6 -7")
	want(t, callbacks.DefaultOps().Negate.Call(4), -4)
}

func TestManyClosuresAtOnce(t *testing.T) {
	const slots = 10000
	all := make([]callbacks.Compare, slots)
	for i := range all {
		all[i] = callbacks.NewCompare(func(a, b int32) int32 { return a - b + int32(i) })
	}
	wantPanic(t, "callback_slots", func() { callbacks.NewCompare(func(a, _ int32) int32 { return a }) })
	runtime.GC()
	for i, compare := range all {
		want(t, callbacks.CompareFunc(compare, 3, 3), int32(i))
		compare.Free()
	}
	wantPanic(t, "already free", all[0].Free)
	wantPanic(t, "Go did not make", callbacks.DefaultOps().Negate.Free)
	want(t, callbacks.NewCompare(nil), 0)
	callbacks.Compare(0).Free()
}

func TestCallbacksFromAnyThread(t *testing.T) {
	var group sync.WaitGroup
	for factor := range uintptr(8) {
		group.Go(func() {
			square := callbacks.NewCompare(func(a, b int32) int32 { return a * b })
			defer square.Free()
			start := callbacks.NewThread(func(n uintptr) uintptr { return factor * uintptr(square.Call(int32(n), int32(n))) })
			defer start.Free()
			want(t, callbacks.Spawn(start), uint(factor)*140)
		})
	}
	group.Wait()
}

func TestCallbackPanicHandler(t *testing.T) {
	var caught string
	callbacks.OnCallbackPanic(func(value any) { caught = fmt.Sprint(value) })
	defer callbacks.OnCallbackPanic(nil)
	compare := callbacks.NewCompare(func(_, _ int32) int32 { panic("boom") })
	defer compare.Free()
	want(t, callbacks.CompareFunc(compare, 1, 2), 0)
	want(t, caught, "boom")
}

// TestFatalCallbacks runs itself again for each mistake, since each ends the process.
func TestFatalCallbacks(t *testing.T) {
	const variable = "GOLDEN_MISTAKE"
	if mistake := os.Getenv(variable); mistake != "" {
		defer func() { fmt.Println("unwound through C:", recover()) }()
		compare := callbacks.NewCompare(func(_, _ int32) int32 {
			if mistake == "Goexit" {
				runtime.Goexit()
			}
			panic("boom")
		})
		if mistake == "after its Free" {
			compare.Free()
		}
		callbacks.CompareFunc(compare, 1, 2)
	}
	for _, mistake := range []string{"boom", "Goexit", "after its Free"} {
		args := append(strings.Fields(os.Getenv("GOLDEN_EMULATOR")), os.Args[0], "-test.run=TestFatalCallbacks")
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Env = append(os.Environ(), variable+"="+mistake)
		output, err := command.CombinedOutput()
		want(t, fmt.Sprint(err), "exit status 2")
		wantText(t, string(output), mistake)
		want(t, strings.Contains(string(output), "unwound"), false)
	}
}
