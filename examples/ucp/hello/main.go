// Hello sends a tagged message from a UCP worker to itself.
package main

import (
	"errors"
	"fmt"
	"log"
	"runtime"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

func main() {
	runtime.LockOSThread() // by default a worker belongs to the thread that made it

	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	ctx, err := ucp.Init(&params, 0)
	check(err)
	defer ucp.Cleanup(ctx)

	worker, err := ucp.WorkerCreate(ctx, &ucp.WorkerParams{})
	check(err)
	defer ucp.WorkerDestroy(worker)

	address, err := ucp.WorkerGetAddress(worker)
	check(err)
	defer ucp.WorkerReleaseAddress(worker, address)

	var epParams ucp.EPParams
	epParams.SetAddress(&address[0])
	ep, err := ucp.EPCreate(worker, &epParams)
	check(err)

	// UCP uses the buffers after the calls return, so they must be pinned.
	out := []byte("hello from UCP")
	in := make([]byte, len(out))
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&out[0])
	pinner.Pin(&in[0])

	const tag, everyBit = 7, ^ucp.Tag(0)
	var param ucp.RequestParam
	recv, err := ucp.TagRecvNbx(worker, unsafe.Pointer(&in[0]), uint(len(in)), tag, everyBit, &param)
	check(err)
	send, err := ucp.TagSendNbx(ep, unsafe.Pointer(&out[0]), uint(len(out)), tag, &param)
	check(err)
	check(wait(worker, send))
	check(wait(worker, recv))
	fmt.Printf("received %q\n", in)

	closing, err := ucp.EPCloseNbx(ep, &param)
	check(err)
	check(wait(worker, closing))
}

// wait drives the worker until the request completes.
func wait(worker ucp.Worker, request ucp.Request) error {
	if request == 0 { // the operation completed at once
		return nil
	}
	defer ucp.RequestFree(request)
	for {
		if err := ucp.RequestCheckStatus(request); !errors.Is(err, ucs.InProgress) {
			return err
		}
		ucp.WorkerProgress(worker)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
