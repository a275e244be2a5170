// Config prints UCM's global configuration, which UCX fills from the UCX_MEM_
// environment variables when it is loaded.
package main

import (
	"fmt"

	"github.com/ucxgen/ucxgen/generated/ucm"
)

func main() {
	config := *ucm.GlobalOpts() //nolint:staticcheck // its replacement can only set the options
	fmt.Printf("%+v\n", config)
}
