package link

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"syscall"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

// accept listens on a free port, and makes an endpoint for the first client.
func (l *Link) accept(epParams ucp.EPParams) error {
	var requests []ucp.ConnRequest
	onRequest := ucp.NewListenerConnCallback(func(request ucp.ConnRequest, _ uintptr) {
		requests = append(requests, request)
	})
	defer onRequest.Free()

	var pinner runtime.Pinner
	defer pinner.Unpin()
	var params ucp.ListenerParams
	params.SetSockAddr(loopback(&pinner, 0))
	params.SetConnHandler(ucp.ListenerConnHandler{Cb: onRequest})
	listener, err := ucp.ListenerCreate(l.Worker, &params)
	if err != nil {
		return err
	}
	defer ucp.ListenerDestroy(listener)

	attr := ucp.ListenerAttr{FieldMask: ucp.ListenerAttrFieldSockAddr}
	if err := ucp.ListenerQuery(listener, &attr); err != nil {
		return err
	}
	bound := (*syscall.RawSockaddrInet4)(unsafe.Pointer(&attr.SockAddr))
	fmt.Println("listening on port", networkOrder(bound.Port))

	l.Until(func() bool { return len(requests) > 0 })
	for _, request := range requests[1:] {
		if err := ucp.ListenerReject(listener, request); err != nil {
			return err
		}
	}
	epParams.SetConnRequest(requests[0])
	l.EP, err = ucp.EPCreate(l.Worker, &epParams)
	return err
}

// dial makes an endpoint to the server, which connects as the worker is driven.
func (l *Link) dial(params ucp.EPParams, port uint16) (err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	params.SetFlags(ucp.EPParamsFlagsClientServer)
	params.SetSockAddr(loopback(&pinner, port))
	l.EP, err = ucp.EPCreate(l.Worker, &params)
	return err
}

// loopback returns a port of 127.0.0.1. The address is pinned because C reaches
// it through a struct.
func loopback(pinner *runtime.Pinner, port uint16) ucs.SockAddr {
	addr := &syscall.RawSockaddrInet4{Family: syscall.AF_INET, Port: networkOrder(port), Addr: [4]byte{127, 0, 0, 1}}
	pinner.Pin(addr)
	return ucs.SockAddr{Addr: unsafe.Pointer(addr), AddrLen: syscall.SizeofSockaddrInet4}
}

// networkOrder converts a port to or from network byte order.
func networkOrder(port uint16) uint16 {
	return binary.NativeEndian.Uint16(binary.BigEndian.AppendUint16(nil, port))
}
