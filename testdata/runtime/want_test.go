// Package runtimetest calls the packages generated from the cases and the rules. The
// golden test runs it in a module that holds them.
package runtimetest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func want[T comparable](t *testing.T, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("got %v, want %v", got, expected)
	}
}

func wantError(t *testing.T, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Errorf("got the error %v, want %v", err, target)
	}
}

func wantText(t *testing.T, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) {
		t.Errorf("%q lacks %q", got, part)
	}
}

func wantPanic(t *testing.T, part string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		wantText(t, fmt.Sprint(recover()), part)
	}()
	f()
}

// growStack makes the runtime copy the stack, which checks every pointer on it.
func growStack(depth int) byte {
	var frame [256]byte
	if depth > 0 {
		frame[depth%len(frame)] = growStack(depth - 1)
	}
	return frame[0]
}
