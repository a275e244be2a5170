package runtimetest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"
	"testing"
	"unsafe"

	"example.com/golden/inspected"
	"example.com/golden/outcomes"
)

func TestCodesThatAreNoErrorNumbers(t *testing.T) {
	wantError(t, outcomes.Next(-2), syscall.EIO)
	wantError(t, outcomes.Next(2), syscall.ENOENT)
	wantError(t, outcomes.Next(-int32(syscall.EBUSY)), syscall.EBUSY)
	want(t, fmt.Sprint(outcomes.Poll(2)), "2 <nil>")
	want(t, fmt.Sprint(outcomes.Poll(-2)), "0 input/output error")
}

func TestCallbackThatPanicsFails(t *testing.T) {
	outcomes.OnCallbackPanic(func(any) {})
	defer outcomes.OnCallbackPanic(nil)
	handler := outcomes.NewHandler(func(value int32) outcomes.Status { return []outcomes.Status{outcomes.OK}[value] })
	defer handler.Free()
	wantError(t, outcomes.Handle(handler, 0), nil)
	wantError(t, outcomes.Handle(handler, 1), outcomes.ErrIO)

	start := outcomes.NewStart(func() unsafe.Pointer { panic("boom") })
	defer start.Free()
	want(t, outcomes.Begin(start), -3)

	receiver := outcomes.NewReceiver(func(int32, *outcomes.Message) outcomes.Status { panic("boom") })
	defer receiver.Free()
	want(t, receiver.Call(7, &outcomes.Message{Flags: outcomes.Sync | outcomes.Map}), outcomes.ErrIO)
	want(t, receiver.Call(7, &outcomes.Message{Flags: outcomes.Map}), outcomes.OK)
	want(t, receiver.Call(8, &outcomes.Message{Flags: outcomes.Sync}), outcomes.OK)
	want(t, receiver.Call(7, nil), outcomes.OK)
}

func TestOnlyFailuresFail(t *testing.T) {
	want(t, outcomes.Failed(outcomes.OK), false)
	want(t, outcomes.Failed(fmt.Errorf("wrapped: %w", outcomes.OK)), false)
	want(t, outcomes.Failed(errors.Join(outcomes.OK, outcomes.Waiting)), false)
	want(t, outcomes.Failed(errors.Join(outcomes.OK, io.EOF)), true)
	want(t, outcomes.Failed(fmt.Errorf("both: %w", errors.Join(outcomes.Waiting, outcomes.ErrIO))), true)
}

func TestChoiceWithinFlags(t *testing.T) {
	nor := outcomes.Nor | outcomes.Flush
	want(t, nor.String(), "GATE_NOR|GATE_FLUSH")
	want(t, fmt.Sprint(slices.Collect(nor.Bits())), "[GATE_NOR GATE_FLUSH]")
	want(t, nor.Has(outcomes.Nor) && nor.Has(outcomes.Flush) && nor.Has(nor), true)
	want(t, nor.Has(outcomes.Eq) || nor.Has(outcomes.And) || nor.Has(outcomes.Geq), false)
	want(t, outcomes.Flush.Has(outcomes.Geq), true)
	want(t, outcomes.Eq.HasAny(nor), false)
	want(t, nor.HasAny(outcomes.Eq|outcomes.Flush), true)
	want(t, nor.With(outcomes.Eq), outcomes.Eq|outcomes.Flush)
	want(t, outcomes.Nor.With(outcomes.Flush), nor)
	want(t, nor.Without(outcomes.Eq), nor)
	want(t, nor.Without(outcomes.Nor), outcomes.Flush)

	var parsed outcomes.Wait
	wantError(t, parsed.UnmarshalText([]byte(nor.String())), nil)
	want(t, parsed, nor)

	spin := outcomes.Map | outcomes.Spin | outcomes.Sync
	want(t, spin.String(), "GATE_MAP|GATE_SPIN|GATE_SYNC")
	want(t, spin.Without(outcomes.SchedMask), outcomes.Map|outcomes.Sync)
	want(t, spin.IsValid() && outcomes.SchedMask.IsValid(), true)
	want(t, (spin | outcomes.Yield).IsValid(), false)
}

func TestFreeingNoListDoesNothing(t *testing.T) {
	before := inspected.Freed()
	inspected.FreeList(nil)
	inspected.FreeList([]*int32{})
	want(t, inspected.Freed(), before)
	inspected.FreeList(inspected.List())
	want(t, inspected.Freed(), before+1)
}
