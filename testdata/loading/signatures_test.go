package runtimetest

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"
	"unsafe"
)

// signature is one of the random ones, of which the golden test writes the list.
// Every value that crosses is a pattern of bytes, which the side that gets it checks.
type signature struct {
	c           string
	function    any // checks its arguments
	newCallback any
	callBack    any // calls the callback, and checks its result
}

// pattern is as fill in the C file has it. The seed of a result is 0.
func pattern(t reflect.Type, seed int) reflect.Value {
	value := reflect.New(t).Elem()
	for i, b := 0, bytesOf(value); i < len(b); i++ {
		b[i] = byte(seed*37 + i*11 + 129)
	}
	return value
}

func bytesOf(value reflect.Value) []byte {
	return unsafe.Slice((*byte)(value.Addr().UnsafePointer()), value.Type().Size())
}

func wantPattern(t *testing.T, got reflect.Value, seed int) {
	t.Helper()
	copied := reflect.New(got.Type()).Elem()
	copied.Set(got)
	if expected := bytesOf(pattern(got.Type(), seed)); !bytes.Equal(bytesOf(copied), expected) {
		t.Errorf("Go got %x as value %d, want %x", bytesOf(copied), seed, expected)
	}
}

func TestRandomSignatures(t *testing.T) {
	for i, s := range signatures {
		passed := t.Run(fmt.Sprint(i), func(t *testing.T) {
			function := reflect.ValueOf(s.function)
			var args []reflect.Value
			for param := range function.Type().Ins() {
				args = append(args, pattern(param, len(args)+1))
			}
			results := function.Call(args)
			want(t, results[1].Interface(), nil)
			wantPattern(t, results[0], 0)

			called := false
			newCallback := reflect.ValueOf(s.newCallback)
			callback := newCallback.Call([]reflect.Value{reflect.MakeFunc(newCallback.Type().In(0), func(args []reflect.Value) []reflect.Value {
				for i, arg := range args {
					wantPattern(t, arg, i+1)
				}
				called = true
				return []reflect.Value{pattern(function.Type().Out(0), 0)}
			})})[0]
			defer callback.MethodByName("Free").Call(nil)
			want(t, reflect.ValueOf(s.callBack).Call([]reflect.Value{callback})[0].Interface(), nil)
			want(t, called, true)
			want(t, must(takeWrongValues()), 0)
		})
		if !passed {
			t.Log(s.c)
		}
	}
}
