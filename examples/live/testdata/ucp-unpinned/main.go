// This program forgets to pin a receive buffer.
package main

import (
	"fmt"
	"log"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/ucp"
)

func main() {
	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	ctx, err := ucp.Init(&params, 0)
	if err != nil {
		log.Fatal(err)
	}
	worker, err := ucp.WorkerCreate(ctx, &ucp.WorkerParams{})
	if err != nil {
		log.Fatal(err)
	}
	unpinned := make([]byte, 64)
	_, err = ucp.TagRecvNbx(worker, unsafe.Pointer(&unpinned[0]), uint(len(unpinned)), 1, 0, &ucp.RequestParam{})
	fmt.Println("the receive was posted:", err)
}
