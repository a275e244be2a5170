// This program uses what only some versions of rdma-core have, and prints what came of each.
package main

import (
	"fmt"
	"os"

	"github.com/ucxgen/ucxgen/generated/verbs"
)

func main() {
	major, minor, err := verbs.LibraryVersion()
	fmt.Printf("version: %d.%d %v\n", major, minor, err)
	fmt.Println("new enough:", verbs.RequireVersion(50, 0))
	name, err := verbs.WROpcodeStr(verbs.WRSend)
	fmt.Printf("function: %q %v\n", name, err)
	fmt.Println("member:", verbs.Available("PortAttr.ActiveSpeedEx"))
	fmt.Println("inline:", verbs.Available("QueryCompCntrCaps") == nil)

	// The program must link and start with this call in it, though the symbol behind it is new.
	if len(os.Args) > 1 {
		fmt.Println(verbs.QueryCompCntrCaps(nil))
	}
}
