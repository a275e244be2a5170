// Checks the signals of a program that opens the plugin at $PLUGIN.
package main

import (
	"os"
	"plugin"

	"github.com/ucxgen/ucxgen/examples/live/testdata/signals/check"
)

func main() {
	check.Around(func() {
		if _, err := plugin.Open(os.Getenv("PLUGIN")); err != nil {
			panic(err)
		}
	})
}
