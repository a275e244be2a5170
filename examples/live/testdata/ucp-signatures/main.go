// This program calls the parts of ucp and ucs that the profiles reshape most and
// the examples leave out. It exits 1 if any gives a wrong result.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/ucp"
	"github.com/ucxgen/ucxgen/generated/ucs"
)

var (
	ctx    ucp.Context
	worker ucp.Worker
	ep     ucp.EP
	pinner runtime.Pinner
)

func main() {
	log.SetFlags(log.Lshortfile)
	runtime.LockOSThread()
	statuses()
	services()
	timers()
	connect()
	streams()
	atomics()
	genericDatatype()
	cancellation()
	ownRequest()
	pinner.Unpin()
	fmt.Println("every check passed")
}

func statuses() {
	want(ucs.Failed(ucs.InProgress), false)
	want(ucs.Failed(fmt.Errorf("wrapped: %w", ucs.ErrNoMemory)), true)
	want(ucs.StatusString(ucs.ErrNoMemory), "Out of memory")
	want(ucs.IsEndpointError(ucs.ErrEndpointTimeout), true)
	want(ucs.PtrIsErr(ucs.StatusToPtr(ucs.ErrBusy)), true)
	want(ucs.PtrStatus(ucs.StatusToPtr(ucs.ErrBusy)), ucs.ErrBusy)
}

func services() {
	_, err := ucs.Fopen("testdata/absent", "r")
	want(errors.Is(err, fs.ErrNotExist), true)

	var cpus ucs.CPUSet
	ucs.CPUSetAdd(70, &cpus)
	want(ucs.CPUIsSet(70, &cpus), true)
	ucs.CPUSetRemove(70, &cpus)
	want(cpus, ucs.CPUSet{})

	device := must(ucs.TopoFindDeviceByBDFName("0000:3b:00.1"))
	want(must(ucs.TopoGetDeviceBusID(device)), ucs.SysBusID{Bus: 0x3b, Function: 1})
	want(ucs.TopoSysDeviceBDFName(device), "0000:3b:00.1")

	major, minor, _ := ucp.GetVersion()
	want(strings.HasPrefix(ucp.GetVersionString(), fmt.Sprintf("%d.%d.", major, minor)), true)
	want(ucp.Version(major, minor), major<<ucp.VersionMajorShift|minor<<ucp.VersionMinorShift)
}

func timers() {
	fired := make(chan struct{})
	once := sync.OnceFunc(func() { close(fired) })
	callback := ucs.NewAsyncEventCb(func(int32, ucs.EventSetType, uintptr) { once() })
	defer callback.Free()
	const interval = 1e6 // cycles

	_, err := ucs.AsyncAddTimer(ucs.AsyncModeSignal, interval, callback, 0, 0)
	want(errors.Is(err, errors.ErrUnsupported), true)
	_, err = ucs.AsyncContextCreate(ucs.AsyncModeSignal)
	want(errors.Is(err, errors.ErrUnsupported), true)
	want(errors.Is(ucs.AsyncSetEventHandler(ucs.AsyncModeSignal, 0, ucs.EventSetRead, callback, 0, 0), errors.ErrUnsupported), true)

	timer := must(ucs.AsyncAddTimer(ucs.AsyncModeThreadMutex, interval, callback, 0, 0))
	<-fired
	want(ucs.AsyncRemoveHandler(timer, true), nil)
}

func connect() {
	config := must(ucp.ConfigRead("", ""))
	defer ucp.ConfigRelease(config)
	want(ucp.ConfigModify(config, "SEG_SIZE", "12345"), nil)
	ucp.ConfigPrint(config, ucs.Stdout(), "", ucs.ConfigPrintConfig)
	want(ucs.Fflush(ucs.Stdout()), nil)

	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag | ucp.FeatureStream | ucp.FeatureAMO64)
	ctx = must(ucp.Init(&params, config))

	var workerParams ucp.WorkerParams
	workerParams.SetNameString(&pinner, "named")
	worker = must(ucp.WorkerCreate(ctx, &workerParams))
	attr := ucp.WorkerAttr{FieldMask: ucp.WorkerAttrFieldName | ucp.WorkerAttrFieldAddress}
	want(ucp.WorkerQuery(worker, &attr), nil)
	want(attr.NameString(), "named")
	defer ucp.WorkerReleaseAddress(worker, unsafe.Slice(attr.Address, attr.AddressLength))

	var epParams ucp.EPParams
	_, err := ucp.EPCreate(worker, &epParams)
	want(errors.Is(err, ucs.ErrInvalidParam), true)
	epParams.SetAddress(attr.Address)
	epParams.SetUserData(42)
	ep = must(ucp.EPCreate(worker, &epParams))
}

func streams() {
	data, err := ucp.StreamRecvDataNb(ep)
	want(data == nil && err == nil, true)

	want(wait(ucp.StreamSendNbx(ep, pin([]byte("abcdef")), 6, &ucp.RequestParam{})), nil)
	ready := make([]ucp.StreamPollEP, 4)
	for must(ucp.StreamWorkerPoll(worker, ready, 0)) == 0 {
		ucp.WorkerProgress(worker)
	}
	want(ready[0].EP, ep)
	want(ready[0].UserData, 42)

	head := make([]byte, 2)
	request, length, err := ucp.StreamRecvNbx(ep, pin(head), 2, &ucp.RequestParam{})
	want(request == 0 && err == nil, true)
	want(string(head[:length]), "ab")
	data = must(ucp.StreamRecvDataNb(ep))
	want(string(data), "cdef")
	ucp.StreamDataRelease(ep, data)
}

func atomics() {
	counter := []uint64{40}
	var params ucp.MemMapParams
	params.SetAddress(pin(counter))
	params.SetLength(8)
	memory := must(ucp.MemMap(ctx, &params))
	packed := must(ucp.RKeyPack(ctx, memory))
	key := must(ucp.EPRKeyUnpack(ep, packed))
	ucp.RKeyBufferRelease(packed)
	address := uint64(uintptr(params.Address))

	want(must(ucp.AtomicFAdd64(ep, 1, address, key)), 40) //nolint:staticcheck // the deprecated calls are bound too
	before := []uint64{0}
	var param ucp.RequestParam
	param.SetDatatype(ucp.DTMakeContig(8))
	param.SetReplyBuffer(pin(before))
	want(wait(ucp.AtomicOpNbx(ep, ucp.AtomicOpAdd, pin([]uint64{1}), 1, address, key, &param)), nil)
	want(before[0], 41)
	want(counter[0], 42)

	ucp.RKeyDestroy(key)
	want(ucp.MemUnmap(ctx, memory), nil)
}

func genericDatatype() {
	const text, context, state = "packed in Go", 3, 4
	datatype := must(ucp.DTCreateGeneric(&ucp.GenericDTOps{
		StartPack: ucp.NewGenericDTOpsStartPackFunc(func(got uintptr, _ unsafe.Pointer, _ uint) uintptr {
			want(got, context)
			return state
		}),
		PackedSize: ucp.NewGenericDTOpsPackedSizeFunc(func(uintptr) uint { return uint(len(text)) }),
		Pack: ucp.NewGenericDTOpsPackFunc(func(_ uintptr, offset uint, dest unsafe.Pointer, maxLength uint) uint {
			rest := text[offset:]
			return uint(copy(unsafe.Slice((*byte)(dest), min(maxLength, uint(len(rest)))), rest))
		}),
		Finish: ucp.NewGenericDTOpsFinishFunc(func(got uintptr) { want(got, state) }),
	}, context))
	defer ucp.DTDestroy(datatype)

	received := make([]byte, 64)
	request := must(ucp.TagRecvNbx(worker, pin(received), 64, 0, 0, &ucp.RequestParam{}))
	defer ucp.RequestFree(request)
	var param ucp.RequestParam
	param.SetDatatype(datatype)
	want(wait(ucp.TagSendNbx(ep, pin([]byte{0}), 1, 9, &param)), nil)
	for !ucp.RequestIsCompleted(request) { //nolint:staticcheck // the deprecated calls are bound too
		ucp.WorkerProgress(worker)
	}
	info := must(ucp.TagRecvRequestTest(request))
	want(info.SenderTag, 9)
	want(string(received[:info.Length]), text)
}

func cancellation() {
	request := must(ucp.TagRecvNbx(worker, pin(make([]byte, 8)), 8, 0, 0, &ucp.RequestParam{}))
	want(errors.Is(ucp.RequestCheckStatus(request), ucs.InProgress), true)
	ucp.RequestCancel(worker, request)
	want(errors.Is(wait(request, nil), ucs.ErrCanceled), true)
}

// A request that the caller allocated is never freed, and can be used again.
func ownRequest() {
	attr := ucp.ContextAttr{FieldMask: ucp.AttrFieldRequestSize}
	want(ucp.ContextQuery(ctx, &attr), nil)
	var param ucp.RequestParam
	param.SetRequest(unsafe.Add(pin(make([]byte, attr.RequestSize+1)), attr.RequestSize))
	for _, text := range []string{"first", "again"} {
		received := make([]byte, len(text))
		request := must(ucp.TagRecvNbx(worker, pin(received), 5, 0, 0, &param))
		want(request, ucp.Request(uintptr(param.Request)))
		want(wait(ucp.TagSendNbx(ep, pin([]byte(text)), 5, 0, &ucp.RequestParam{})), nil)
		for errors.Is(ucp.RequestCheckStatus(request), ucs.InProgress) {
			ucp.WorkerProgress(worker)
		}
		want(string(received), text)
	}
}

func wait(request ucp.Request, err error) error {
	if request == 0 {
		return err
	}
	defer ucp.RequestFree(request)
	for !ucp.RequestIsCompleted(request) { //nolint:staticcheck // the deprecated calls are bound too
		ucp.WorkerProgress(worker)
	}
	return ucp.RequestCheckStatus(request)
}

func pin[T any](buffer []T) unsafe.Pointer {
	pinner.Pin(&buffer[0])
	return unsafe.Pointer(&buffer[0])
}

func must[T any](value T, err error) T {
	if err != nil {
		_ = log.Output(2, err.Error())
		log.Fatal("a call failed")
	}
	return value
}

func want[T comparable](got, want T) {
	if got != want {
		_ = log.Output(2, fmt.Sprintf("got %v, want %v", got, want))
		log.Fatal("a check failed")
	}
}
