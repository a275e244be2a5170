package runtimetest

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"unsafe"

	"example.com/golden/passing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var mappedAtStart = string(must(os.ReadFile("/proc/self/maps")))

func TestLibraryLoadsAtFirstUse(t *testing.T) {
	want(t, strings.Contains(mappedAtStart, "libsample.so"), false)
	wantError(t, passing.Available(), nil)
	wantText(t, string(must(os.ReadFile("/proc/self/maps"))), "libsample.so")
}

func TestOutParameters(t *testing.T) {
	want(t, fmt.Sprint(passing.Divide(-7, 2)), "-3 -3.5 <nil>")
	values := make([]int16, 4)
	want(t, fmt.Sprint(passing.Fill(values)), "4 3 <nil>")
	want(t, fmt.Sprint(values), "[0 -1 -2 0]")
	for range 8 {
		want(t, must(passing.Aligned()).Words, [4]int64{0, 1, 2, 3})
	}
}

func TestScalarsAndPointers(t *testing.T) {
	want(t, must(passing.Not(false)), true)
	want(t, must(passing.Not(true)), false)
	want(t, must(passing.Narrow(0x1234ff)), -1)
	want(t, must(passing.Length("four")), 4)
	want(t, must(passing.Add(2, 1<<40, -1)), 1<<40-1)
	want(t, must(passing.Double(passing.Padded{Tag: 'a', Weight: 1.5})), passing.Padded{Tag: 'b', Weight: 3})

	text := []byte("abc")
	want(t, must(passing.Rest(&text[0])), &text[1])
	want(t, must(passing.Tail(passing.Text{Text: &text[0], Length: 3})), passing.Text{Text: &text[1], Length: 2})
}

// Goroutines move between threads, and each thread has an errno of its own.
func TestErrnoIsThatOfTheCall(t *testing.T) {
	_, _, err := passing.Divide(1, 0)
	wantError(t, err, syscall.EDOM)
	var group sync.WaitGroup
	for errno := syscall.Errno(1); errno <= 16; errno++ {
		group.Go(func() {
			for range 200 {
				wantError(t, passing.Fail(int32(errno)), errno)
				wantText(t, fmt.Sprint(passing.Fail(0)), "without setting errno")
				runtime.Gosched()
			}
		})
	}
	group.Wait()
}

func TestThreadLocalVariable(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	other := make(chan *int32)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		other <- must(passing.Local())
	}()
	want(t, must(passing.Local()) == <-other, false)
}

func TestCallbacksAndFunctionPointers(t *testing.T) {
	next := passing.NewUnary(func(n int32) int32 {
		growStack(100)
		runtime.GC()
		return n + 1
	})
	defer next.Free()
	want(t, must(passing.Twice(next, -5)), -3)
	want(t, must(passing.OnThread(next, 1)), 2)
	want(t, must(passing.Multiplier()).Call(6, -7), -42)

	scale := passing.NewScale(func(value float32, twice bool) float32 { return map[bool]float32{true: 2 * value}[twice] })
	defer scale.Free()
	want(t, scale.Call(1.25, true), 2.5)
	want(t, scale.Call(1.25, false), 0)

	text := []byte("ab")
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&text[0])
	skip := passing.NewSkip(func(p *byte) *byte { return (*byte)(unsafe.Add(unsafe.Pointer(p), 1)) })
	defer skip.Free()
	want(t, skip.Call(&text[0]), &text[1])
}

func TestFormattedCallback(t *testing.T) {
	var got string
	log := passing.NewLog(func(text string) { got = text })
	defer log.Free()
	for _, width := range []int32{2, 1000} {
		wantError(t, passing.Print(log, width), nil)
		want(t, got, fmt.Sprintf("%*d and 2.5", width, 7))
	}
}

// purego has 2,000 callbacks for the whole program.
func TestFreedCallbacksAreUsedAgain(t *testing.T) {
	for i := range int32(2500) {
		add := passing.NewUnary(func(n int32) int32 { return n + i })
		scale := passing.NewScale(func(value float32, _ bool) float32 { return value * float32(i) })
		want(t, add.Call(1), i+1)
		want(t, scale.Call(2, false), float32(2*i))
		add.Free()
		scale.Free()
	}

	// What one type of callback gave back serves another.
	var unary []passing.Unary
	for range 1200 {
		unary = append(unary, passing.NewUnary(func(n int32) int32 { return n }))
	}
	for _, callback := range unary {
		callback.Free()
	}
	for i := range int64(1200) {
		binary := passing.NewBinary(func(a, b int64) int64 { return a - b + i })
		defer binary.Free()
		want(t, binary.Call(3, 1), 2+i)
	}
}

func TestCallbackMistakes(t *testing.T) {
	passing.OnCallbackPanic(func(value any) { want(t, value, any("oops")) })
	defer passing.OnCallbackPanic(nil)
	panics := passing.NewUnary(func(int32) int32 { panic("oops") })
	want(t, must(passing.Twice(panics, 3)), 0)
	panics.Free()
	wantPanic(t, "already free", panics.Free)
	wantPanic(t, "Go did not make", must(passing.Multiplier()).Free)
}

func TestCallAfterFree(t *testing.T) {
	if os.Getenv("CALL_AFTER_FREE") != "" {
		freed := passing.NewUnary(func(n int32) int32 { return n })
		freed.Free()
		defer passing.NewUnary(func(n int32) int32 { return n }).Free()
		freed.Call(1)
		return
	}
	args := []string{os.Args[0], "-test.run=TestCallAfterFree"}
	if emulator := os.Getenv("GOLDEN_EMULATOR"); emulator != "" {
		args = append([]string{emulator}, args...)
	}
	child := exec.CommandContext(t.Context(), args[0], args[1:]...)
	child.Env = append(os.Environ(), "CALL_AFTER_FREE=1")
	output, _ := child.CombinedOutput()
	wantText(t, string(output), "C called a callback after its Free")
}

func TestStartupRules(t *testing.T) {
	want(t, must(passing.Setting()), "for Go")
	want(t, os.Getenv("PASS_SETTING"), "")
	want(t, must(passing.Marked()), 1)
	want(t, must(passing.HoldsSignal()), 0)
}

func TestWhatNeedsCgo(t *testing.T) {
	_, exactErr := passing.Exact([16]byte{})
	var huge passing.Huge
	huge.Words[39] = 9
	last, lastErr := passing.Last(huge)
	mean, meanErr := passing.Mean(2, 0.5, 2)
	if hasCgo || runtime.GOARCH == "arm64" {
		want(t, fmt.Sprint(last, lastErr, mean, meanErr), "9 <nil> 1.25 <nil>")
	} else {
		wantError(t, lastErr, passing.ErrUnavailable)
		wantError(t, meanErr, passing.ErrUnavailable)
	}
	if hasCgo {
		wantError(t, exactErr, nil)
		wantError(t, passing.Available("Exact"), nil)
		return
	}
	for _, err := range []error{exactErr, passing.Available("Exact")} {
		wantError(t, err, passing.ErrUnavailable)
		want(t, fmt.Sprint(err), "pass_exact is unavailable without cgo: it returns long double by value")
	}
	wantPanic(t, "NewPrecise is unavailable without cgo", func() {
		passing.NewPrecise(func(value [16]byte) [16]byte { return value })
	})
}
