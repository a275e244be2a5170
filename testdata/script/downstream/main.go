// This is the program that each downstream script builds.
package main

import (
	"fmt"
	"log"

	"example.com/app/ucp"
	"example.com/app/ucs"
)

func main() {
	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	context, err := ucp.Init(&params, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer ucp.Cleanup(context)

	worker, err := ucp.WorkerCreate(context, &ucp.WorkerParams{})
	if err != nil {
		log.Panic(err)
	}
	defer ucp.WorkerDestroy(worker)
	fmt.Println("worker created:", worker != 0, ucs.ErrInvalidParam.String())
}
