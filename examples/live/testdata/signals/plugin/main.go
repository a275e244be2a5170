// A plugin that links UCP.
package main

import "github.com/ucxgen/ucxgen/generated/ucp"

func init() { ucp.GetVersion() }

func main() {}
