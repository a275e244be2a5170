// This program uses what only some versions of UCX have, and prints what came of each.
package main

import (
	"errors"
	"fmt"
	"log"
	"runtime"

	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

func main() {
	runtime.LockOSThread()
	major, minor, err := ucp.LibraryVersion()
	fmt.Printf("version: %d.%d %v\n", major, minor, err)
	fmt.Println("new enough:", ucp.RequireVersion(1, 20))
	unknown, err := ucs.InstalledMemoryTypeUnknown()
	fmt.Printf("unknown: %d %v\n", unknown, err)
	fmt.Println("five:", ucs.MemoryType(5))
	fmt.Println("ask:", ucp.Available("DTQuery", "EPAttr.UserData"))

	var size ucp.DatatypeAttr
	size.SetCount(3)
	size.FieldMask |= ucp.DatatypeAttrFieldPackedSize
	err = ucp.DTQuery(ucp.DTMakeContig(8), &size)
	fmt.Println("function:", size.PackedSize, errors.Is(err, ucp.ErrUnavailable), err)

	userData, err := endpointUserData(42)
	fmt.Println("member:", userData, errors.Is(err, ucp.ErrUnavailable), err)

	fmt.Println("callback queue:", ucs.Available("CallbackqInit") == nil)
}

// endpointUserData gives an endpoint some, and asks for it back.
func endpointUserData(userData uintptr) (uintptr, error) {
	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	ctx := must(ucp.Init(&params, 0))
	defer ucp.Cleanup(ctx)
	worker := must(ucp.WorkerCreate(ctx, &ucp.WorkerParams{}))
	defer ucp.WorkerDestroy(worker)
	address := must(ucp.WorkerGetAddress(worker))
	defer ucp.WorkerReleaseAddress(worker, address)

	var epParams ucp.EPParams
	epParams.SetAddress(&address[0])
	epParams.SetUserData(userData)
	attr := ucp.EPAttr{FieldMask: ucp.EPAttrFieldUserData}
	err := ucp.EPQuery(must(ucp.EPCreate(worker, &epParams)), &attr)
	return attr.UserData, err
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
