// Putget reads and then overwrites the memory of another process, given a packed
// remote key. Package link says how to run it.
package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/ucp/link"
	"github.com/ucxgen/ucxgen/generated/ucp"
)

const size = 1 << 20

const (
	regionTag ucp.Tag = iota // the region's address, then its packed key
	writtenTag
)

func main() {
	link.Main(ucp.FeatureRMA, server, client)
}

func server(l *link.Link) (err error) {
	// UCP allocates the region, so it needs no pinning and can be shared memory.
	var params ucp.MemMapParams
	params.SetLength(size)
	params.SetFlags(ucp.MemMapAllocate)
	memory, err := ucp.MemMap(l.Context, &params)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, ucp.MemUnmap(l.Context, memory)) }()

	attr := ucp.MemAttr{FieldMask: ucp.MemAttrFieldAddress}
	if err := ucp.MemQuery(memory, &attr); err != nil {
		return err
	}
	region := unsafe.Slice((*byte)(attr.Address), size)
	copy(region, link.Payload(0, size))

	key, err := ucp.RKeyPack(l.Context, memory)
	if err != nil {
		return err
	}
	defer ucp.RKeyBufferRelease(key)
	address := binary.BigEndian.AppendUint64(nil, uint64(uintptr(attr.Address)))
	if err := l.Send(regionTag, append(address, key...)); err != nil {
		return err
	}

	// Over TCP it is this wait, by driving the worker, that serves the get and the put.
	if _, err := l.Receive(writtenTag); err != nil {
		return err
	}
	fmt.Println("the region holds", link.Describe(region))
	return nil
}

func client(l *link.Link) error {
	region, err := l.Receive(regionTag)
	if err != nil {
		return err
	}
	address := binary.BigEndian.Uint64(region)
	key, err := ucp.EPRKeyUnpack(l.EP, region[8:])
	if err != nil {
		return err
	}
	defer ucp.RKeyDestroy(key)

	var pinner runtime.Pinner
	defer pinner.Unpin()
	var param ucp.RequestParam
	before := make([]byte, size)
	if err := l.Wait(ucp.GetNbx(l.EP, link.Pin(&pinner, before), size, address, key, &param)); err != nil {
		return err
	}
	fmt.Println("got", link.Describe(before))

	after := link.Payload(1, size)
	if err := l.Wait(ucp.PutNbx(l.EP, link.Pin(&pinner, after), size, address, key, &param)); err != nil {
		return err
	}
	// A put completes when its buffer is free again. Only a flush says that it arrived.
	if err := l.Wait(ucp.EPFlushNbx(l.EP, &param)); err != nil {
		return err
	}
	return l.Send(writtenTag, nil)
}
