// Writes through rxe0 to registered memory, at addresses whose pages keep changing.
package main

import (
	"errors"
	"log"
	"runtime"
	"unsafe"

	. "github.com/ucxgen/ucxgen/examples/live/testdata/reuse"
	"github.com/ucxgen/ucxgen/generated/ucs"
	"github.com/ucxgen/ucxgen/generated/uct"
)

func main() {
	runtime.LockOSThread()
	component := ibComponent()
	md := Must(uct.MDOpen(component, "rxe0", Must(uct.MDConfigRead(component, "", ""))))
	worker := Must(uct.WorkerCreate(Must(ucs.AsyncContextCreate(ucs.AsyncModeThreadMutex)), ucs.ThreadModeSingle))
	ep := connectToSelf(md, worker)
	packed := make([]byte, Must(uct.MDQuery(md)).RKeyPackedSize)

	Count("put", func(in, out []byte) {
		target := Must(uct.MDMemReg(md, unsafe.Pointer(&in[0]), Size, uct.MDMemAccessRMA))
		source := Must(uct.MDMemReg(md, unsafe.Pointer(&out[0]), Size, uct.MDMemAccessRMA))
		Check(uct.MDMKeyPack(md, target, packed))
		key := Must(uct.RKeyUnpack(component, packed))
		iov := []uct.IOV{{Buffer: unsafe.Pointer(&out[0]), Length: Size, Memh: source, Count: 1}}
		err := uct.EPPutZcopy(ep, iov, uint64(uintptr(unsafe.Pointer(&in[0]))), key.RKey, nil)
		for errors.Is(err, ucs.InProgress) {
			uct.WorkerProgress(worker)
			err = uct.EPFlush(ep, 0, nil)
		}
		Check(err)
		Check(errors.Join(uct.RKeyRelease(component, &key), uct.MDMemDereg(md, source), uct.MDMemDereg(md, target)))
	})
}

func ibComponent() uct.Component {
	for _, component := range Must(uct.QueryComponents()) {
		attr := uct.ComponentAttr{FieldMask: uct.ComponentAttrFieldName}
		Check(uct.ComponentQuery(component, &attr))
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
	iface := Must(uct.IfaceOpen(md, worker, &ifaceParams, Must(uct.MDIfaceConfigRead(md, "rc_verbs", "", ""))))
	uct.IfaceProgressEnable(iface, uct.ProgressSend|uct.ProgressRecv)

	var params uct.EPParams
	params.SetIface(iface)
	ep := Must(uct.EPCreate(&params))
	attr := Must(uct.IfaceQuery(iface))
	deviceAddr, epAddr := make([]byte, attr.DeviceAddrLen), make([]byte, attr.EPAddrLen)
	Check(errors.Join(uct.IfaceGetDeviceAddress(iface, deviceAddr), uct.EPGetAddress(ep, epAddr)))
	Check(uct.EPConnectToEP(ep, deviceAddr, epAddr))
	return ep
}
