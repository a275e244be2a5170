// This program prints what each part of the demo library gives, or "no" where it is unavailable.
package main

import (
	"errors"
	"fmt"

	"example.com/bindings/demo"
)

// What the oldest version has keeps its signature.
var (
	_ func(*demo.Fixed, uint32) int32 = demo.Sum
	_ func() int32                    = demo.Retired
)

func main() {
	show("atLeast2", func() (any, error) { return "yes", demo.RequireVersion(7, 2) })
	show("width", measure((*demo.Params).SetWidth))
	show("height", measure((*demo.Params).SetHeight))
	show("depth", measure((*demo.Params).SetDepth))
	show("inPadding", func() (any, error) { return "yes", demo.Available("Info.InPadding") })
	show("twice", func() (any, error) { return demo.Twice(4) })
	show("fourTimes", func() (any, error) { return demo.FourTimes(4) })
	show("product", func() (any, error) { return demo.Product(demo.Pair{A: 2, B: 3}) })
	show("retired", func() (any, error) { return demo.Retired(), nil })
	show("rename", func() (any, error) { return demo.Rename(nil), nil })
	show("queue", func() (any, error) { return demo.QueueLength(&demo.Queue{Length: 6}), nil })
	show("scale", func() (any, error) { return demo.Scale(1), nil })
	show("noColor", func() (any, error) { c, err := demo.InstalledNoColor(); return uint32(c), err })
	show("one", func() (any, error) { return demo.Color(1), nil })
	show("name", func() (any, error) { return demo.InstalledName() })

	// Asking first agrees with calling.
	_, twiceErr := demo.Twice(1)
	_, depthErr := measure((*demo.Params).SetDepth)()
	if (demo.Available("Twice", "demo_twice") == nil) != (twiceErr == nil) || (demo.Available("Params.Depth") == nil) != (depthErr == nil) ||
		demo.Available("Sum", "demo_sum", "Params.Width", "Limit") != nil || demo.Available("Params.Widht") == nil {
		fmt.Print("Available is wrong")
	}
}

func measure(set func(*demo.Params, int64)) func() (any, error) {
	var params demo.Params
	set(&params, 5)
	return func() (any, error) { return demo.Measure(&params) }
}

func show(name string, f func() (any, error)) {
	var value any
	var err error
	defer func() {
		if panicked := recover(); panicked != nil {
			err = panicked.(error)
		}
		if errors.Is(err, demo.ErrUnavailable) {
			value = "no"
		} else if err != nil {
			value = err
		}
		fmt.Printf("%s=%v ", name, value)
	}()
	value, err = f()
}
