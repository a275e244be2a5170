// Writes through rxe0 to registered memory, at addresses whose pages keep changing.
package main

import (
	"errors"
	"log"
	"runtime"
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/live/testdata/reuse"
	"github.com/ucxgen/ucxgen/generated/ucs"
	"github.com/ucxgen/ucxgen/generated/uct"
)

func main() {
	runtime.LockOSThread()
	component := ibComponent()
	md := reuse.Must(uct.MDOpen(component, "rxe0", reuse.Must(uct.MDConfigRead(component, "", ""))))
	worker := reuse.Must(uct.WorkerCreate(reuse.Must(ucs.AsyncContextCreate(ucs.AsyncModeThreadMutex)), ucs.ThreadModeSingle))
	ep := connectToSelf(md, worker)
	packed := make([]byte, reuse.Must(uct.MDQuery(md)).RKeyPackedSize)

	reuse.Count("put", func(in, out []byte) {
		target := reuse.Must(uct.MDMemReg(md, unsafe.Pointer(&in[0]), reuse.Size, uct.MDMemAccessRMA))
		source := reuse.Must(uct.MDMemReg(md, unsafe.Pointer(&out[0]), reuse.Size, uct.MDMemAccessRMA))
		reuse.Check(uct.MDMKeyPack(md, target, packed))
		key := reuse.Must(uct.RKeyUnpack(component, packed))
		iov := []uct.IOV{{Buffer: unsafe.Pointer(&out[0]), Length: reuse.Size, Memh: source, Count: 1}}
		err := uct.EPPutZcopy(ep, iov, uint64(uintptr(unsafe.Pointer(&in[0]))), key.RKey, nil)
		for errors.Is(err, ucs.InProgress) {
			uct.WorkerProgress(worker)
			err = uct.EPFlush(ep, 0, nil)
		}
		reuse.Check(err)
		reuse.Check(errors.Join(uct.RKeyRelease(component, &key), uct.MDMemDereg(md, source), uct.MDMemDereg(md, target)))
	})
}

func ibComponent() uct.Component {
	for _, component := range reuse.Must(uct.QueryComponents()) {
		attr := uct.ComponentAttr{FieldMask: uct.ComponentAttrFieldName}
		reuse.Check(uct.ComponentQuery(component, &attr))
		if attr.NameString() == "ib" {
			return component
		}
	}
	log.Fatal("UCT has no ib component")
	return 0
}

func connectToSelf(md uct.MD, worker *uct.Worker) *uct.EP {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var device uct.IfaceParamsModeDevice
	device.SetTLNameString(&pinner, "rc_verbs")
	device.SetDevNameString(&pinner, "rxe0:1")
	var ifaceParams uct.IfaceParams
	ifaceParams.SetOpenMode(uct.IfaceOpenModeDevice)
	ifaceParams.SetModeDevice(device)
	iface := reuse.Must(uct.IfaceOpen(md, worker, &ifaceParams, reuse.Must(uct.MDIfaceConfigRead(md, "rc_verbs", "", ""))))
	uct.IfaceProgressEnable(iface, uct.ProgressSend|uct.ProgressRecv)

	var params uct.EPParams
	params.SetIface(iface)
	ep := reuse.Must(uct.EPCreate(&params))
	attr := reuse.Must(uct.IfaceQuery(iface))
	deviceAddr, epAddr := make([]byte, attr.DeviceAddrLen), make([]byte, attr.EPAddrLen)
	reuse.Check(errors.Join(uct.IfaceGetDeviceAddress(iface, deviceAddr), uct.EPGetAddress(ep, epAddr)))
	reuse.Check(uct.EPConnectToEP(ep, deviceAddr, epAddr))
	return ep
}
