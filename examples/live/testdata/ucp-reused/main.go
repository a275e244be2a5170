// Moves data between two workers, through addresses whose pages keep changing.
package main

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/live/testdata/reuse"
	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

func main() {
	runtime.LockOSThread()
	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag | ucp.FeatureRMA)
	const oldestMinor = 13 // UCP takes any version up to its own
	ctx := reuse.Must(ucp.InitVersion(ucp.APIMajor, oldestMinor, &params, 0))
	sender := reuse.Must(ucp.WorkerCreate(ctx, &ucp.WorkerParams{}))
	receiver := reuse.Must(ucp.WorkerCreate(ctx, &ucp.WorkerParams{}))
	var epParams ucp.EPParams
	epParams.SetAddress(&reuse.Must(ucp.WorkerGetAddress(receiver))[0])
	ep := reuse.Must(ucp.EPCreate(sender, &epParams))

	wait := func(request ucp.Request, err error) {
		reuse.Check(err)
		for request != 0 {
			ucp.WorkerProgress(sender)
			ucp.WorkerProgress(receiver)
			if err := ucp.RequestCheckStatus(request); !errors.Is(err, ucs.InProgress) {
				reuse.Check(err)
				ucp.RequestFree(request)
				return
			}
		}
	}
	var param ucp.RequestParam

	reuse.Count("send", func(in, out []byte) {
		recv := reuse.Must(ucp.TagRecvNbx(receiver, unsafe.Pointer(&in[0]), reuse.Size, 1, ^ucp.Tag(0), &param))
		wait(ucp.TagSendNbx(ep, unsafe.Pointer(&out[0]), reuse.Size, 1, &param))
		wait(recv, nil)
	})

	reuse.Count("put", func(in, out []byte) {
		var region ucp.MemMapParams
		region.SetAddress(unsafe.Pointer(&in[0]))
		region.SetLength(reuse.Size)
		memory := reuse.Must(ucp.MemMap(ctx, &region))
		packed := reuse.Must(ucp.RKeyPack(ctx, memory))
		key := reuse.Must(ucp.EPRKeyUnpack(ep, packed))
		wait(ucp.PutNbx(ep, unsafe.Pointer(&out[0]), reuse.Size, uint64(uintptr(region.Address)), key, &param))
		wait(ucp.EPFlushNbx(ep, &param))
		ucp.RKeyDestroy(key)
		ucp.RKeyBufferRelease(packed)
		reuse.Check(ucp.MemUnmap(ctx, memory))
	})
}
