package runtimetest

import (
	"fmt"
	"testing"

	"example.com/golden/linked"
	"example.com/golden/loaded"
)

// That this links at all shows that sample_missing costs nothing until it is used.
func TestLinkedLibrary(t *testing.T) {
	want(t, fmt.Sprint(linked.Poll(0)), "9 SAMPLE_NOT_READY")
	want(t, linked.Add(2, 3), 5)
	want(t, linked.Swap(linked.Vector{X: 1, Y: 2}), linked.Vector{X: 2, Y: 1})
	want(t, linked.Sum(2, 0.5, 2), 2.5)
	*linked.Counter() = 1
	want(t, linked.Next(), 2)

	key := linked.Key{Scale: new(int32(3))}
	key.ID.Words()[2] = 5
	want(t, linked.Weigh(key), 15)
}

// The shim passes each of these as a word, and the last five on the stack.
func TestNarrowArguments(t *testing.T) {
	want(t, linked.Total(-1, 255, -300, 65535, -70000, 1<<31, -1<<40, -2, -128, 200, -32768, 1<<32-1, -1<<31),
		-1+255-300+65535-70000+1<<31-1<<40-2-128+200-32768+1<<32-1-1<<31)
}

func TestLoadedAndLinkedAreOneLibrary(t *testing.T) {
	counter, err := loaded.Counter()
	wantError(t, err, nil)
	want(t, counter, linked.Counter())
	want(t, fmt.Sprint(loaded.Sum(2, 0.5, 2)), "2.5 <nil>")
}
