// Rdma writes to remote memory and reads it back, through the extended queue
// pair and completion queue. The queue pair is connected to itself: between two
// machines, the owner of the memory sends its address and key to the other.
package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log"
	"runtime"
	"syscall"

	"github.com/ucxgen/ucxgen/examples/verbs/rc"
	"github.com/ucxgen/ucxgen/generated/verbs"
)

const (
	size         = 64 << 10
	remoteAccess = verbs.AccessRemoteWrite | verbs.AccessRemoteRead
)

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
	// until the regions are gone.
	local, remote := make([]byte, size), make([]byte, size)
	var pinner runtime.Pinner
	pinner.Pin(&local[0])
	pinner.Pin(&remote[0])
	defer pinner.Unpin()
	localMR, err := verbs.RegMR(pd, local, verbs.AccessLocalWrite)
	if err != nil {
		return fmt.Errorf("register local memory: %w", err)
	}
	defer rc.Release(verbs.DeregMR, localMR)
	remoteMR, err := verbs.RegMR(pd, remote, verbs.AccessLocalWrite|remoteAccess)
	if err != nil {
		return fmt.Errorf("register remote memory: %w", err)
	}
	defer rc.Release(verbs.DeregMR, remoteMR)

	cqEx, err := verbs.CreateCQEx(ctx, &verbs.CQInitAttrEx{CQE: 1})
	if err != nil {
		return fmt.Errorf("create a completion queue: %w", err)
	}
	cq := verbs.CQExToCQ(cqEx)
	defer rc.Release(verbs.DestroyCQ, cq)

	attr := verbs.QPInitAttrEx{
		QPType: verbs.QPTypeRC,
		SendCQ: cq,
		RecvCQ: cq,
		Cap:    verbs.QPCap{MaxSendWR: 1, MaxSendSGE: 1},
	}
	attr.SetPD(pd) // a setter also marks its member valid in CompMask
	attr.SetSendOpsFlags(verbs.QPExWithRDMAWrite | verbs.QPExWithRDMARead)
	qp, err := verbs.CreateQPEx(ctx, &attr)
	if err != nil {
		return fmt.Errorf("create a queue pair: %w", err)
	}
	defer rc.Release(verbs.DestroyQP, qp)
	if err := rc.ConnectLocal(qp, qp, remoteAccess); err != nil {
		return fmt.Errorf("connect: %w", err)
	}

	// transfer writes or reads all of the local buffer, and waits for the outcome.
	qpEx := verbs.QPToQPEx(qp)
	transfer := func(build func(*verbs.QPEx, uint32, uint64), peer *verbs.MR) error {
		verbs.WRStart(qpEx)
		qpEx.WRFlags = verbs.SendSignaled
		build(qpEx, peer.RKey, uint64(peer.Addr))
		verbs.WRSetSGE(qpEx, localMR.LKey, uint64(localMR.Addr), size)
		if err := verbs.WRComplete(qpEx); err != nil {
			return err
		}
		return await(cqEx)
	}

	rand.Read(local)
	if err := transfer(verbs.WRBuildRDMAWrite, remoteMR); err != nil {
		return fmt.Errorf("write: %w", err)
	}
	fmt.Printf("wrote %d bytes, intact: %t\n", size, bytes.Equal(local, remote))

	rand.Read(remote)
	if err := transfer(verbs.WRBuildRDMARead, remoteMR); err != nil {
		return fmt.Errorf("read: %w", err)
	}
	fmt.Printf("read %d bytes, intact: %t\n", size, bytes.Equal(local, remote))

	// The local region allows no remote access. Its refusal comes as a status.
	err = transfer(verbs.WRBuildRDMARead, localMR)
	fmt.Printf("read without permission, refused: %t (%v)\n", errors.Is(err, verbs.WCRemAccessErr), err)
	return nil
}

// await polls for one completion, and returns its status.
func await(cq *verbs.CQEx) error {
	var attr verbs.PollCQAttr
	err := verbs.StartPoll(cq, &attr)
	for errors.Is(err, syscall.ENOENT) {
		err = verbs.StartPoll(cq, &attr)
	}
	if err != nil {
		return err
	}
	defer verbs.EndPoll(cq)
	return cq.Status.Err()
}
