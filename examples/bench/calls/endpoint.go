package main

import (
	"errors"
	"runtime"
	"slices"
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/bench/baseline"
	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

const (
	messageTag = 7
	everyBit   = 1<<64 - 1
)

// pins holds Go memory in place for C until the process ends.
var pins runtime.Pinner

// endpoint is a UCP worker with one connection, and the buffers for its messages.
type endpoint struct {
	worker  ucp.Worker
	ep      ucp.EP
	param   *ucp.RequestParam
	out, in []uint64

	finished ucp.Request // freed at the next wait, when the peer has its message
}

// connect makes an endpoint for messages of so many words. It gives the worker's
// address to exchange, and connects to the address that comes back.
func connect(words int, exchange func(own []byte) ([]byte, error)) (*endpoint, error) {
	e := &endpoint{param: new(ucp.RequestParam), out: make([]uint64, words), in: make([]uint64, words)}
	pins.Pin(&e.out[0])
	pins.Pin(&e.in[0])
	for i := range e.out {
		e.out[i] = uint64(i+1) * 0x9e3779b97f4a7c15
	}

	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	ctx, err := ucp.Init(&params, 0)
	if err != nil {
		return nil, err
	}
	if e.worker, err = ucp.WorkerCreate(ctx, &ucp.WorkerParams{}); err != nil {
		return nil, err
	}
	own, err := ucp.WorkerGetAddress(e.worker)
	if err != nil {
		return nil, err
	}
	defer ucp.WorkerReleaseAddress(e.worker, own)
	peer, err := exchange(own)
	if err != nil {
		return nil, err
	}
	pins.Pin(&peer[0])
	var epParams ucp.EPParams
	epParams.SetAddress(&peer[0])
	e.ep, err = ucp.EPCreate(e.worker, &epParams)
	return e, err
}

func (e *endpoint) send(message []uint64) error {
	return e.wait(ucp.TagSendNbx(e.ep, unsafe.Pointer(&message[0]), 8*uint(len(message)), messageTag, e.param))
}

func (e *endpoint) receive() error {
	return e.wait(ucp.TagRecvNbx(e.worker, unsafe.Pointer(&e.in[0]), 8*uint(len(e.in)), messageTag, everyBit, e.param))
}

// wait takes the results of a non-blocking call, and waits for its operation.
func (e *endpoint) wait(request ucp.Request, err error) error {
	if e.finished != 0 {
		ucp.RequestFree(e.finished)
		e.finished = 0
	}
	if request == 0 { // it failed, or completed at once
		return err
	}
	for polls := 0; polls < baseline.MaxPolls; polls++ {
		if err := ucp.RequestCheckStatus(request); !errors.Is(err, ucs.InProgress) {
			e.finished = request
			return err
		}
		for ucp.WorkerProgress(e.worker) == 0 {
			if polls++; polls%baseline.PollsBetweenChecks == 0 {
				break
			}
		}
	}
	return ucs.ErrTimedOut
}

var errCorrupt = errors.New("what was received is not what was sent")

// checkReceived compares the whole buffers, and empties e.in for the next round.
func (e *endpoint) checkReceived(int) error {
	if !slices.Equal(e.in, e.out) {
		return errCorrupt
	}
	clear(e.in)
	return nil
}
