// This program uses each sort of thing that a loading package has, and what a linked one has without cgo.
package main

import (
	"errors"
	"fmt"
	"unsafe"

	"example.com/golden/absent"
	"example.com/golden/linked"
	"example.com/golden/passing"
)

func main() {
	fmt.Println(linked.NotReady, unsafe.Sizeof(linked.Key{}), linked.Vector{X: 1}, linked.Twice(2))

	passing.OnCallbackPanic(nil)
	callback := passing.NewUnary(func(n int32) int32 { return n })
	defer callback.Free()
	_, callErr := passing.Twice(callback, 1)
	_, variableErr := passing.Local()
	for _, err := range []error{callErr, variableErr, passing.Available("Twice"), passing.LoadLibrary("./libsample.so")} {
		fmt.Println(errors.Is(err, passing.ErrUnavailable), err)
	}
	fmt.Println(absent.Add(1, 2))

	defer func() { fmt.Println(recover()) }()
	callback.Call(1)
}
