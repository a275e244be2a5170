package main

import (
	"errors"
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/bench/baseline"
	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

// queuedRound keeps the messages that wait for a receive within the CPU's cache.
const queuedRound = 128

// onLoopback gives setup an endpoint that sends 8 bytes to its own worker.
func onLoopback(setup func(*endpoint) (pair, error)) func() (pair, error) {
	return func() (pair, error) {
		e, err := connect(1, func(own []byte) ([]byte, error) { return own, nil })
		if err != nil {
			return pair{}, err
		}
		// The first message completes the connection.
		if err := errors.Join(e.send(e.out), e.receive(), e.checkReceived(1)); err != nil {
			return pair{}, err
		}
		return setup(e)
	}
}

// atOnce is the error of an operation that should have completed within its call.
func atOnce[R ~uintptr](request R, err error) error {
	if request != 0 {
		return errors.New("the operation did not complete at once")
	}
	return err
}

func workerProgress(e *endpoint) (pair, error) {
	return pair{
		generated: func(n int) error {
			var events uint32
			for range n {
				events += ucp.WorkerProgress(e.worker)
			}
			return expect("events on an idle worker", int(events), 0)
		},
		baseline: func(n int) error {
			var events uint32
			for range n {
				events += baseline.WorkerProgress(uintptr(e.worker))
			}
			return expect("events on an idle worker", int(events), 0)
		},
	}, nil
}

func (e *endpoint) sendMany(n int) error {
	for range n {
		if err := atOnce(ucp.TagSendNbx(e.ep, unsafe.Pointer(&e.out[0]), 8, messageTag, e.param)); err != nil {
			return err
		}
	}
	return nil
}

func (e *endpoint) receiveMany(n int) error {
	for range n {
		if err := atOnce(ucp.TagRecvNbx(e.worker, unsafe.Pointer(&e.in[0]), 8, messageTag, everyBit, e.param)); err != nil {
			return err
		}
	}
	return nil
}

func tagSend(e *endpoint) (pair, error) {
	return pair{
		operations: queuedRound,
		generated:  e.sendMany,
		baseline: func(n int) error {
			for range n {
				if err := atOnce(baseline.TagSend(uintptr(e.ep), unsafe.Pointer(&e.out[0]), 8, messageTag, unsafe.Pointer(e.param))); err != nil {
					return err
				}
			}
			return nil
		},
		after: func(n int) error { return errors.Join(e.receiveMany(n), e.checkReceived(n)) },
	}, nil
}

func tagRecv(e *endpoint) (pair, error) {
	return pair{
		operations: queuedRound,
		before:     func(_ side, n int) error { return e.sendMany(n) },
		generated:  e.receiveMany,
		baseline: func(n int) error {
			for range n {
				if err := atOnce(baseline.TagRecv(uintptr(e.worker), unsafe.Pointer(&e.in[0]), 8, messageTag, everyBit, unsafe.Pointer(e.param))); err != nil {
					return err
				}
			}
			return nil
		},
		after: e.checkReceived,
	}, nil
}

// errorReturn asks for the status of a cancelled receive, which fails and logs nothing.
func errorReturn(e *endpoint) (pair, error) {
	request, err := ucp.TagRecvNbx(e.worker, unsafe.Pointer(&e.in[0]), 8, messageTag, everyBit, e.param)
	if err != nil {
		return pair{}, err
	}
	ucp.RequestCancel(e.worker, request)
	if err := ucp.RequestCheckStatus(request); !errors.Is(err, ucs.ErrCanceled) {
		return pair{}, errors.Join(errors.New("the receive was not cancelled"), err)
	}
	return pair{
		generated: func(n int) error {
			for range n {
				if lastError = ucp.RequestCheckStatus(request); lastError == nil {
					return errNoError
				}
			}
			return nil
		},
		baseline: func(n int) error {
			for range n {
				if lastError = baseline.RequestCheckStatus(uintptr(request)); lastError == nil {
					return errNoError
				}
			}
			return nil
		},
	}, nil
}

// lastError makes an error escape, as returning it would, so that the compiler
// cannot leave out its allocation.
var lastError error

var errNoError = errors.New("a call that should fail succeeded")

func (e *endpoint) exchangeMany(n int) error {
	for range n {
		if err := atOnce(ucp.TagSendNbx(e.ep, unsafe.Pointer(&e.out[0]), 8, messageTag, e.param)); err != nil {
			return err
		}
		if err := atOnce(ucp.TagRecvNbx(e.worker, unsafe.Pointer(&e.in[0]), 8, messageTag, everyBit, e.param)); err != nil {
			return err
		}
	}
	return nil
}

func asBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))
}

func selfExchange(e *endpoint) (pair, error) {
	ordinary, out, in := baseline.NewOrdinary(uintptr(e.worker), uintptr(e.ep)), asBytes(e.out), asBytes(e.in)
	return pair{
		generated: e.exchangeMany,
		baseline: func(n int) error {
			for range n {
				if err := atOnce(ordinary.Send(out, messageTag)); err != nil {
					return err
				}
				if err := atOnce(ordinary.Recv(in, messageTag)); err != nil {
					return err
				}
			}
			return nil
		},
		after: e.checkReceived,
	}, nil
}

// selfExchangeReusing leaves out the part of selfExchange's gain that comes from
// reusing the parameters, which a caller of either side can do.
func selfExchangeReusing(e *endpoint) (pair, error) {
	ordinary, out, in := baseline.NewOrdinary(uintptr(e.worker), uintptr(e.ep)), asBytes(e.out), asBytes(e.in)
	return pair{
		generated: e.exchangeMany,
		baseline: func(n int) error {
			for range n {
				if err := atOnce(ordinary.SendReusing(out, messageTag)); err != nil {
					return err
				}
				if err := atOnce(ordinary.RecvReusing(in, messageTag)); err != nil {
					return err
				}
			}
			return nil
		},
		after: e.checkReceived,
	}, nil
}
