package main

import (
	"errors"
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/bench/baseline"
	"github.com/ucxgen/ucxgen/generated/ucs"
	"github.com/ucxgen/ucxgen/generated/uct"
)

// amShort sends over the self transport, which runs the handler within the call.
// The handler is in C, so that no callback is part of the cost.
func amShort() (pair, error) {
	const id, header = 0, 1
	iface, err := openSelfInterface()
	if err != nil {
		return pair{}, err
	}
	if err := uct.IfaceSetAMHandler(iface, id, uct.AMCallback(baseline.AMHandler()), 0, 0); err != nil {
		return pair{}, err
	}
	ep, err := connectToSelf(iface)
	payload := make([]byte, 8)
	return pair{
		generated: func(n int) error {
			for range n {
				if err := uct.EPAMShort(ep, id, header, payload); err != nil {
					return err
				}
			}
			return nil
		},
		baseline: func(n int) error {
			for range n {
				if err := baseline.AMShort(unsafe.Pointer(ep), id, header, payload); err != nil {
					return err
				}
			}
			return nil
		},
		after: func(n int) error { return expect("sum of headers", baseline.TakeHeaderSum(), n*header) },
	}, err
}

func openSelfDomain() (uct.MD, error) {
	components, err := uct.QueryComponents()
	if err != nil {
		return 0, err
	}
	for _, component := range components {
		attr := uct.ComponentAttr{FieldMask: uct.ComponentAttrFieldName}
		if err := uct.ComponentQuery(component, &attr); err != nil {
			return 0, err
		}
		if attr.NameString() != "self" {
			continue
		}
		config, err := uct.MDConfigRead(component, "", "")
		if err != nil {
			return 0, err
		}
		return uct.MDOpen(component, "self", config)
	}
	return 0, ucs.ErrNoDevice
}

func openSelfInterface() (*uct.Iface, error) {
	md, err := openSelfDomain()
	if err != nil {
		return nil, err
	}
	async, err := ucs.AsyncContextCreate(ucs.AsyncModeThreadMutex)
	if err != nil {
		return nil, err
	}
	worker, err := uct.WorkerCreate(async, ucs.ThreadModeSingle)
	if err != nil {
		return nil, err
	}
	config, err := uct.MDIfaceConfigRead(md, "self", "", "")
	if err != nil {
		return nil, err
	}
	var device uct.IfaceParamsModeDevice
	device.SetTLNameString(&pins, "self")
	device.SetDevNameString(&pins, "memory")
	var params uct.IfaceParams
	params.SetOpenMode(uct.IfaceOpenModeDevice)
	params.SetModeDevice(device)
	return uct.IfaceOpen(md, worker, &params, config)
}

func connectToSelf(iface *uct.Iface) (*uct.EP, error) {
	attr, err := uct.IfaceQuery(iface)
	if err != nil {
		return nil, err
	}
	// An address may be empty, and still needs somewhere to point.
	deviceAddr, ifaceAddr := make([]byte, attr.DeviceAddrLen+1), make([]byte, attr.IfaceAddrLen+1)
	if err := errors.Join(uct.IfaceGetDeviceAddress(iface, deviceAddr), uct.IfaceGetAddress(iface, ifaceAddr)); err != nil {
		return nil, err
	}
	pins.Pin(&deviceAddr[0])
	pins.Pin(&ifaceAddr[0])
	var params uct.EPParams
	params.SetIface(iface)
	params.SetDevAddr(&deviceAddr[0])
	params.SetIfaceAddr(&ifaceAddr[0])
	return uct.EPCreate(&params)
}
