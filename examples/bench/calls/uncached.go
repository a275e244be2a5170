package main

import (
	"errors"
	"os"
	"slices"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

const uncachedSize = 1 << 20

// newRoutes returns a route with the bindings' defaults, and one with UCX's registration caches on.
func newRoutes() (byDefault, cached *route, err error) {
	if byDefault, err = newRoute(); err != nil {
		return nil, nil, err
	}
	// UCX reads these for each new context.
	if err := errors.Join(os.Setenv("UCX_RCACHE_ENABLE", "y"), os.Setenv("UCX_IB_REG_METHODS", "rcache")); err != nil {
		return nil, nil, err
	}
	cached, err = newRoute()
	return byDefault, cached, err
}

func uncachedMap() (pair, error) {
	byDefault, cached, err := newRoutes()
	if err != nil {
		return pair{}, err
	}
	return pair{generated: byDefault.mapAndUnmap, baseline: cached.mapAndUnmap, operations: 10}, nil
}

func uncachedSend() (pair, error) {
	byDefault, cached, err := newRoutes()
	if err != nil {
		return pair{}, err
	}
	var last *route
	before := func(s side, _ int) error {
		last = [...]*route{byDefault, cached}[s]
		clear(last.in)
		return nil
	}
	after := func(int) error {
		if !slices.Equal(last.in, last.out) {
			return errCorrupt
		}
		return nil
	}
	return pair{generated: byDefault.send, baseline: cached.send, operations: 2, before: before, after: after}, nil
}

// route leads from one worker to another of the same context.
type route struct {
	ctx              ucp.Context
	sender, receiver ucp.Worker
	ep               ucp.EP
	out, in          []byte
	param            ucp.RequestParam
	mapping          ucp.MemMapParams
}

func newRoute() (*route, error) {
	r := &route{out: slices.Repeat([]byte{0xa5}, uncachedSize), in: make([]byte, uncachedSize)}
	pins.Pin(&r.out[0])
	pins.Pin(&r.in[0])

	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	ctx, err := ucp.Init(&params, 0)
	if err != nil {
		return nil, err
	}
	r.ctx = ctx
	for _, worker := range []*ucp.Worker{&r.sender, &r.receiver} {
		if *worker, err = ucp.WorkerCreate(ctx, &ucp.WorkerParams{}); err != nil {
			return nil, err
		}
	}
	address, err := ucp.WorkerGetAddress(r.receiver)
	if err != nil {
		return nil, err
	}
	defer ucp.WorkerReleaseAddress(r.receiver, address)
	var epParams ucp.EPParams
	epParams.SetAddress(&address[0])
	r.ep, err = ucp.EPCreate(r.sender, &epParams)
	return r, err
}

func (r *route) mapAndUnmap(n int) error {
	r.mapping.SetAddress(unsafe.Pointer(&r.out[0]))
	r.mapping.SetLength(uint(len(r.out)))
	for range n {
		memory, err := ucp.MemMap(r.ctx, &r.mapping)
		if err == nil {
			err = ucp.MemUnmap(r.ctx, memory)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *route) send(n int) error {
	for range n {
		receive, err := ucp.TagRecvNbx(r.receiver, unsafe.Pointer(&r.in[0]), uint(len(r.in)), messageTag, everyBit, &r.param)
		if err != nil {
			return err
		}
		if err := r.wait(ucp.TagSendNbx(r.ep, unsafe.Pointer(&r.out[0]), uint(len(r.out)), messageTag, &r.param)); err != nil {
			return err
		}
		if err := r.wait(receive, nil); err != nil {
			return err
		}
	}
	return nil
}

func (r *route) wait(request ucp.Request, err error) error {
	if request == 0 { // it failed, or completed at once
		return err
	}
	defer ucp.RequestFree(request)
	for {
		if err := ucp.RequestCheckStatus(request); !errors.Is(err, ucs.InProgress) {
			return err
		}
		ucp.WorkerProgress(r.sender)
		ucp.WorkerProgress(r.receiver)
	}
}
