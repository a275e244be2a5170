package runtimetest

import (
	"runtime"
	"testing"
	"time"
	"unsafe"

	"example.com/golden/hidden_names"
	"example.com/golden/hidden_pointers"
)

// A store through Go's write barrier reads the pointer that it replaces. In
// memory that the collector ignores, that pointer may be to a freed object.
func TestReplacingStalePointers(t *testing.T) {
	events := make([]hidden_pointers.Event, 500)
	var messages []*hidden_pointers.Message
	var slots []*hidden_pointers.Slot
	for range events {
		messages, slots = append(messages, hidden_pointers.NewMessage(3)), append(slots, hidden_pointers.NewSlot())
	}
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); {
		for i := range events {
			var pinner runtime.Pinner
			buffer := make([]byte, 40<<10)
			pinner.Pin(&buffer[0])
			events[i].SetPointer(unsafe.Pointer(&buffer[0]))
			events[i].SetBoxed(hidden_pointers.EventBoxed{Text: &buffer[1]})
			want(t, events[i].Boxed().Text, &buffer[1])
			pinner.Unpin()
			messages[i].Name, messages[i].Parts(3)[2], slots[i].Name = new(byte(i)), new(byte(i+1)), new(byte(i+2))
		}
	}
	runtime.GC()
	for i := range events {
		want(t, [3]byte{*messages[i].Name, *messages[i].Parts(3)[2], *slots[i].Name}, [3]byte{byte(i), byte(i + 1), byte(i + 2)})
		want(t, uintptr(unsafe.Pointer(slots[i]))%64, 0)
	}
}

func TestHiddenNames(t *testing.T) {
	var holder hidden_names.Holder
	holder.First.X, holder.Second.X = 1, 20
	want(t, hidden_names.HolderSum(&holder), 21)
	want(t, hidden_names.PointX(holder.Second), 20)
	want(t, hidden_names.Tagged+hidden_names.Point, 10)
	want(t, hidden_names.RealOne/2, hidden_names.Real(0.5))
}
