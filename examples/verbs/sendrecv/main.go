// Sendrecv sends messages between two reliably connected queue pairs on one
// device, and sleeps on a completion channel until each arrives.
package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log"
	"runtime"

	"github.com/ucxgen/ucxgen/generated/verbs"
)

const (
	port    = 1
	maxSize = 1 << 20
)

var gidIndex = flag.Int("gid", 0, "the `index` of the port's address to use")

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, err := openDevice()
	if err != nil {
		return fmt.Errorf("open a device: %w", err)
	}
	defer release(verbs.CloseDevice, ctx)

	pd, err := verbs.AllocPD(ctx)
	if err != nil {
		return fmt.Errorf("allocate a protection domain: %w", err)
	}
	defer release(verbs.DeallocPD, pd)

	// The device uses registered memory behind Go's back, so it stays pinned
	// until the region is gone.
	buf := make([]byte, 2*maxSize)
	var pinner runtime.Pinner
	pinner.Pin(&buf[0])
	defer pinner.Unpin()
	mr, err := verbs.RegMR(pd, buf, verbs.AccessLocalWrite)
	if err != nil {
		return fmt.Errorf("register memory: %w", err)
	}
	defer release(verbs.DeregMR, mr)

	channel, err := verbs.CreateCompChannel(ctx)
	if err != nil {
		return fmt.Errorf("create a completion channel: %w", err)
	}
	defer release(verbs.DestroyCompChannel, channel)

	cq, err := verbs.CreateCQ(ctx, 2, 0, channel, 0)
	if err != nil {
		return fmt.Errorf("create a completion queue: %w", err)
	}
	defer release(verbs.DestroyCQ, cq)

	attr := verbs.QPInitAttr{
		QPType: verbs.QPTypeRC,
		SendCQ: cq,
		RecvCQ: cq,
		Cap:    verbs.QPCap{MaxSendWR: 1, MaxRecvWR: 1, MaxSendSGE: 1, MaxRecvSGE: 1},
	}
	sender, err := verbs.CreateQP(pd, &attr)
	if err != nil {
		return fmt.Errorf("create the sender: %w", err)
	}
	defer release(verbs.DestroyQP, sender)
	receiver, err := verbs.CreateQP(pd, &attr)
	if err != nil {
		return fmt.Errorf("create the receiver: %w", err)
	}
	defer release(verbs.DestroyQP, receiver)
	if err := errors.Join(connect(sender, receiver), connect(receiver, sender)); err != nil {
		return fmt.Errorf("connect: %w", err)
	}

	// A work request points to its list of buffers, so cgo wants that pinned too.
	from := &verbs.SGE{Addr: uint64(mr.Addr), LKey: mr.LKey}
	to := &verbs.SGE{Addr: uint64(mr.Addr + maxSize), Length: maxSize, LKey: mr.LKey}
	pinner.Pin(from)
	pinner.Pin(to)
	recv := verbs.RecvWR{SGList: to, NumSGE: 1}
	send := verbs.SendWR{Opcode: verbs.WRSend, SendFlags: verbs.SendSignaled, SGList: from, NumSGE: 1}

	for _, size := range []uint32{8, 4096, maxSize} {
		from.Length = size
		rand.Read(buf[:size])
		if _, err := verbs.PostRecv(receiver, &recv); err != nil {
			return fmt.Errorf("post a receive: %w", err)
		}
		if _, err := verbs.PostSend(sender, &send); err != nil {
			return fmt.Errorf("post a send: %w", err)
		}
		completions := make([]verbs.WC, 2)
		if err := await(cq, completions); err != nil {
			return fmt.Errorf("wait for completions: %w", err)
		}
		for _, wc := range completions {
			if err := wc.Status.Err(); err != nil {
				return fmt.Errorf("queue pair %d: %w", wc.QPNum, err)
			}
			if wc.Opcode == verbs.WCRecv {
				received := buf[maxSize:][:wc.ByteLen]
				fmt.Printf("received %d bytes, intact: %t\n", len(received), bytes.Equal(received, buf[:size]))
			}
		}
	}
	return nil
}

// await fills completions, and sleeps while the queue is empty.
func await(cq *verbs.CQ, completions []verbs.WC) error {
	for {
		// Ask for an event before polling, or one could be missed in between.
		if err := verbs.ReqNotifyCQ(cq, false); err != nil {
			return err
		}
		n, err := verbs.PollCQ(cq, completions)
		if err != nil {
			return err
		}
		if completions = completions[n:]; len(completions) == 0 {
			return nil
		}
		notified, _, err := verbs.GetCQEvent(cq.Channel)
		if err != nil {
			return err
		}
		verbs.AckCQEvents(notified, 1)
	}
}

// connect makes qp ready to send to a peer on the same port.
func connect(qp, peer *verbs.QP) error {
	local, err := verbs.QueryPort(qp.Context, port)
	if err != nil {
		return err
	}
	gid, err := verbs.QueryGID(qp.Context, port, int32(*gidIndex))
	if err != nil {
		return err
	}

	attr := verbs.QPAttr{QPState: verbs.QPStateInit, PortNum: port}
	err = verbs.ModifyQP(qp, &attr, verbs.QPAttrState|verbs.QPAttrPKeyIndex|verbs.QPAttrPort|verbs.QPAttrAccessFlags)
	if err != nil {
		return err
	}

	attr = verbs.QPAttr{
		QPState:         verbs.QPStateRTR,
		PathMTU:         local.ActiveMTU,
		DestQPNum:       peer.QPNum,
		MaxDestRdAtomic: 1,
		MinRNRTimer:     12,
		AHAttr: verbs.AHAttr{
			PortNum:  port,
			DLID:     local.LID,
			IsGlobal: 1,
			GRH:      verbs.GlobalRoute{DGID: gid, SGIDIndex: uint8(*gidIndex), HopLimit: 1},
		},
	}
	err = verbs.ModifyQP(qp, &attr, verbs.QPAttrState|verbs.QPAttrAV|verbs.QPAttrPathMTU|verbs.QPAttrDestQPN|
		verbs.QPAttrRQPSN|verbs.QPAttrMaxDestRdAtomic|verbs.QPAttrMinRNRTimer)
	if err != nil {
		return err
	}

	attr = verbs.QPAttr{QPState: verbs.QPStateRTS, Timeout: 14, RetryCnt: 7, RNRRetry: 7, MaxRdAtomic: 1}
	return verbs.ModifyQP(qp, &attr, verbs.QPAttrState|verbs.QPAttrTimeout|verbs.QPAttrRetryCnt|
		verbs.QPAttrRNRRetry|verbs.QPAttrSQPSN|verbs.QPAttrMaxQPRdAtomic)
}

// openDevice opens the first RDMA device.
func openDevice() (*verbs.Context, error) {
	devices, err := verbs.GetDeviceList()
	if err != nil {
		return nil, err
	}
	defer verbs.FreeDeviceList(devices)
	if len(devices) == 0 {
		return nil, errors.New("there is none")
	}
	return verbs.OpenDevice(devices[0])
}

// release destroys an object. Only the wrong order makes that fail.
func release[T any](destroy func(T) error, object T) {
	if err := destroy(object); err != nil {
		log.Panicf("release %T: %v", object, err)
	}
}
