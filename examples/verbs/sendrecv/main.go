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

	"github.com/ucxgen/ucxgen/examples/verbs/rc"
	"github.com/ucxgen/ucxgen/generated/verbs"
)

const maxSize = 1 << 20

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, err := rc.OpenDevice()
	if err != nil {
		return fmt.Errorf("open a device: %w", err)
	}
	defer rc.Release(verbs.CloseDevice, ctx)

	pd, err := verbs.AllocPD(ctx)
	if err != nil {
		return fmt.Errorf("allocate a protection domain: %w", err)
	}
	defer rc.Release(verbs.DeallocPD, pd)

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
	defer rc.Release(verbs.DeregMR, mr)

	channel, err := verbs.CreateCompChannel(ctx)
	if err != nil {
		return fmt.Errorf("create a completion channel: %w", err)
	}
	defer rc.Release(verbs.DestroyCompChannel, channel)

	cq, err := verbs.CreateCQ(ctx, 2, 0, channel, 0)
	if err != nil {
		return fmt.Errorf("create a completion queue: %w", err)
	}
	defer rc.Release(verbs.DestroyCQ, cq)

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
	defer rc.Release(verbs.DestroyQP, sender)
	receiver, err := verbs.CreateQP(pd, &attr)
	if err != nil {
		return fmt.Errorf("create the receiver: %w", err)
	}
	defer rc.Release(verbs.DestroyQP, receiver)
	if err := errors.Join(rc.ConnectLocal(sender, receiver, 0), rc.ConnectLocal(receiver, sender, 0)); err != nil {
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
