// Command compare calls each of functions, and what it binds, with the same
// arguments. It prints the results that differ, and then how many it compared.
package main

// long long call_in_c(int function, long long a, long long b, long long c);
import "C"

import (
	"fmt"
	"math/rand/v2"
	"reflect"
)

// function is a binding of the C function that call_in_c knows by the same index.
type function struct {
	name string
	inGo any
}

// as converts n as C would, if t were its type.
func as(t reflect.Type, n int64) reflect.Value {
	if t.Kind() == reflect.Bool {
		return reflect.ValueOf(n != 0).Convert(t)
	}
	return reflect.ValueOf(n).Convert(t)
}

func bits(v reflect.Value) C.longlong {
	switch {
	case v.CanInt():
		return C.longlong(v.Int())
	case v.CanUint():
		return C.longlong(v.Uint())
	case v.Bool():
		return 1
	}
	return 0
}

func main() {
	random, compared := rand.New(rand.NewPCG(1, 1)), 0
	for i, f := range functions {
		inGo := reflect.ValueOf(f.inGo)
		t := inGo.Type()
		if t.NumOut() != 1 || t.Out(0).Kind() == reflect.Interface {
			continue // a rule dropped its result, or made an error of it
		}
		compared++
		for range 200 {
			var args []reflect.Value
			var inC [3]C.longlong
			for j := range t.NumIn() {
				edge := int64(1)<<random.IntN(64) - random.Int64N(2)
				n := []int64{0, edge, -edge, int64(random.Uint64())}[random.IntN(4)]
				args = append(args, as(t.In(j), n))
				inC[j] = bits(args[j])
			}
			got, want := inGo.Call(args)[0], as(t.Out(0), int64(C.call_in_c(C.int(i), inC[0], inC[1], inC[2])))
			if !got.Equal(want) {
				fmt.Printf("%s%v is %d in Go, %d in C\n", f.name, inC[:len(args)], bits(got), bits(want))
				break
			}
		}
	}
	fmt.Println(compared)
}
