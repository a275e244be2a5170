// This program prints what comes of mistakes, and of a provider's faults. It needs
// a checked build, and no device: Go funcs stand in for the provider.
package main

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/verbs"
)

func main() {
	devices, _ := verbs.GetDeviceList()
	verbs.FreeDeviceList(devices)
	verbs.FreeDeviceList([]*verbs.Device{})
	fmt.Println("freed the lists")
	try("nil context", func() { _, _ = verbs.AllocPD(nil) })

	var pinner runtime.Pinner
	defer pinner.Unpin()
	provider := new(verbs.Context)
	pinner.Pin(provider)
	poll(provider)
	post(provider, &pinner)
}

func poll(provider *verbs.Context) {
	const pollError, empty = -2, 2
	provider.Ops.PollCQ = verbs.NewContextOpsPollCQFunc(func(*verbs.CQ, int32, *verbs.WC) int32 { return pollError })
	_, err := verbs.PollCQ(&verbs.CQ{Context: provider}, make([]verbs.WC, 1))
	fmt.Println("poll:", err)

	for _, code := range []int32{pollError, empty} {
		cq := &verbs.CQEx{
			StartPoll: verbs.NewCQExStartPollFunc(func(*verbs.CQEx, *verbs.PollCQAttr) int32 { return code }),
			NextPoll:  verbs.NewCQExNextPollFunc(func(*verbs.CQEx) int32 { return code }),
		}
		fmt.Printf("%d: %v, %v\n", code, verbs.StartPoll(cq, &verbs.PollCQAttr{}), verbs.NextPoll(cq))
	}
}

func post(provider *verbs.Context, pinner *runtime.Pinner) {
	provider.Ops.PostSend = verbs.NewContextOpsPostSendFunc(func(*verbs.QP, *verbs.SendWR, **verbs.SendWR) int32 { panic("boom") })
	verbs.OnCallbackPanic(func(any) {})
	list, header := make([]verbs.SGE, 4), make([]byte, 64)
	defer runtime.KeepAlive(header)
	second := &verbs.SendWR{SGList: &list[0], NumSGE: 1}
	pinner.Pin(second)
	send := func() {
		_, err := verbs.PostSend(&verbs.QP{Context: provider}, &verbs.SendWR{Next: second})
		fmt.Println("posted:", err)
	}
	try("second list", send)
	pinner.Pin(&list[0])

	second.Opcode = verbs.WRTSO
	second.SetTSO(verbs.SendWRTSO{Hdr: unsafe.Pointer(&header[0])})
	try("header", send)

	// A peer's address may well be one that is in use here too.
	second.Opcode = verbs.WRRDMAWrite
	second.WR.RDMA().RemoteAddr = uint64(uintptr(unsafe.Pointer(&header[0])))
	send()
}

func try(name string, mistake func()) {
	defer func() { fmt.Printf("%s: %v\n", name, recover()) }()
	mistake()
}
