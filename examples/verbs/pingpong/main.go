// Pingpong is a client for rdma-core's ibv_rc_pingpong, which sends back each
// message that it receives. The two ends exchange their addresses over TCP.
//
//	ibv_rc_pingpong -g 1 &
//	pingpong -gid 1 localhost:18515
package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"runtime"
	"time"

	"github.com/ucxgen/ucxgen/generated/verbs"
)

// These are ibv_rc_pingpong's defaults.
const (
	port = 1
	size = 4096
	mtu  = verbs.MTU1024
)

var (
	gidIndex   = flag.Int("gid", 0, "the `index` of the port's address to use")
	iterations = flag.Int("n", 1000, "the `number` of exchanges, as the server was told")
)

// address is what one queue pair has to know of the other.
type address struct {
	lid      uint16
	qpn, psn uint32
	gid      verbs.GID
}

func main() {
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: pingpong [-gid index] [-n number] host:port")
	}
	if err := run(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(server string) error {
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
	buf := make([]byte, 2*size)
	var pinner runtime.Pinner
	pinner.Pin(&buf[0])
	defer pinner.Unpin()
	mr, err := verbs.RegMR(pd, buf, verbs.AccessLocalWrite)
	if err != nil {
		return fmt.Errorf("register memory: %w", err)
	}
	defer release(verbs.DeregMR, mr)

	cq, err := verbs.CreateCQ(ctx, 2, 0, nil, 0)
	if err != nil {
		return fmt.Errorf("create a completion queue: %w", err)
	}
	defer release(verbs.DestroyCQ, cq)

	qp, err := verbs.CreateQP(pd, &verbs.QPInitAttr{
		QPType: verbs.QPTypeRC,
		SendCQ: cq,
		RecvCQ: cq,
		Cap:    verbs.QPCap{MaxSendWR: 1, MaxRecvWR: 1, MaxSendSGE: 1, MaxRecvSGE: 1},
	})
	if err != nil {
		return fmt.Errorf("create a queue pair: %w", err)
	}
	defer release(verbs.DestroyQP, qp)

	local, err := addressOf(qp)
	if err != nil {
		return fmt.Errorf("find the local address: %w", err)
	}
	remote, err := exchange(server, local)
	if err != nil {
		return fmt.Errorf("exchange addresses: %w", err)
	}
	if err := connect(qp, local, remote); err != nil {
		return fmt.Errorf("connect: %w", err)
	}

	// A work request points to its list of buffers, so cgo wants that pinned too.
	lists := []verbs.SGE{
		{Addr: uint64(mr.Addr), Length: size, LKey: mr.LKey},
		{Addr: uint64(mr.Addr + size), Length: size, LKey: mr.LKey},
	}
	pinner.Pin(&lists[0])
	send := verbs.SendWR{Opcode: verbs.WRSend, SendFlags: verbs.SendSignaled, SGList: &lists[0], NumSGE: 1}
	recv := verbs.RecvWR{SGList: &lists[1], NumSGE: 1}

	ping, pong := buf[:size], buf[size:]
	completions := make([]verbs.WC, 2)
	start := time.Now()
	for i := range *iterations {
		rand.Read(ping)
		if _, err := verbs.PostRecv(qp, &recv); err != nil {
			return fmt.Errorf("post a receive: %w", err)
		}
		if _, err := verbs.PostSend(qp, &send); err != nil {
			return fmt.Errorf("post a send: %w", err)
		}
		if err := await(cq, completions); err != nil {
			return fmt.Errorf("exchange %d: %w", i, err)
		}
		if !bytes.Equal(ping, pong) {
			return fmt.Errorf("exchange %d: the reply differs", i)
		}
	}
	fmt.Printf("%d messages of %d bytes came back intact in %v\n", *iterations, size, time.Since(start))
	return nil
}

// await polls until it has filled completions, or one of them is a failure.
func await(cq *verbs.CQ, completions []verbs.WC) error {
	for len(completions) > 0 {
		n, err := verbs.PollCQ(cq, completions)
		if err != nil {
			return err
		}
		for _, wc := range completions[:n] {
			if err := wc.Status.Err(); err != nil {
				return err
			}
		}
		completions = completions[n:]
	}
	return nil
}

func addressOf(qp *verbs.QP) (address, error) {
	attr, err := verbs.QueryPort(qp.Context, port)
	if err != nil {
		return address{}, err
	}
	gid, err := verbs.QueryGID(qp.Context, port, int32(*gidIndex))
	return address{lid: attr.LID, qpn: qp.QPNum, gid: gid}, err
}

// exchange sends the local address to the server, and returns the server's.
func exchange(server string, local address) (remote address, err error) {
	conn, err := net.DialTimeout("tcp", server, 10*time.Second)
	if err != nil {
		return remote, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()

	const format = "%04x:%06x:%06x:%032x\x00"
	message := fmt.Appendf(nil, format, local.lid, local.qpn, local.psn, local.gid.Raw()[:])
	if _, err := conn.Write(message); err != nil {
		return remote, err
	}
	if _, err := io.ReadFull(conn, message); err != nil {
		return remote, err
	}
	var gid []byte
	if _, err := fmt.Sscanf(string(message), format, &remote.lid, &remote.qpn, &remote.psn, &gid); err != nil {
		return remote, err
	}
	copy(remote.gid.Raw()[:], gid)
	_, err = io.WriteString(conn, "done\x00")
	return remote, err
}

// connect makes qp ready to send to the remote queue pair.
func connect(qp *verbs.QP, local, remote address) error {
	attr := verbs.QPAttr{QPState: verbs.QPStateInit, PortNum: port}
	err := verbs.ModifyQP(qp, &attr, verbs.QPAttrState|verbs.QPAttrPKeyIndex|verbs.QPAttrPort|verbs.QPAttrAccessFlags)
	if err != nil {
		return err
	}

	attr = verbs.QPAttr{
		QPState:     verbs.QPStateRTR,
		PathMTU:     mtu,
		DestQPNum:   remote.qpn,
		RQPSN:       remote.psn,
		MinRNRTimer: 12,
		AHAttr: verbs.AHAttr{
			PortNum:  port,
			DLID:     remote.lid,
			IsGlobal: 1,
			GRH:      verbs.GlobalRoute{DGID: remote.gid, SGIDIndex: uint8(*gidIndex), HopLimit: 1},
		},
	}
	err = verbs.ModifyQP(qp, &attr, verbs.QPAttrState|verbs.QPAttrAV|verbs.QPAttrPathMTU|verbs.QPAttrDestQPN|
		verbs.QPAttrRQPSN|verbs.QPAttrMaxDestRdAtomic|verbs.QPAttrMinRNRTimer)
	if err != nil {
		return err
	}

	attr = verbs.QPAttr{QPState: verbs.QPStateRTS, SQPSN: local.psn, Timeout: 14, RetryCnt: 7, RNRRetry: 7}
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
