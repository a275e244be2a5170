// Checks the signals of a program that links or loads UCP.
package main

import (
	"github.com/ucxgen/ucxgen/examples/live/testdata/signals/check"
	"github.com/ucxgen/ucxgen/generated/ucp"
)

func main() {
	check.Around(func() { ucp.GetVersion() })
}
