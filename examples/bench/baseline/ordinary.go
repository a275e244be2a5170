package baseline

// #include <ucp/api/ucp.h>
// static ucp_worker_h as_worker(uintptr_t handle) { return (void *)handle; }
// static ucp_ep_h as_ep(uintptr_t handle) { return (void *)handle; }
import "C"

import "unsafe"

// Ordinary calls UCP as cgo's manual teaches: directly, with C's own types.
type Ordinary struct {
	worker C.ucp_worker_h
	ep     C.ucp_ep_h
	param  *C.ucp_request_param_t
}

// NewOrdinary wraps a ucp_worker_h and one of its endpoints.
func NewOrdinary(worker, ep uintptr) *Ordinary {
	return &Ordinary{C.as_worker(C.uintptr_t(worker)), C.as_ep(C.uintptr_t(ep)), new(C.ucp_request_param_t)}
}

// Send declares its parameters as a C caller does, and cgo moves them to the heap.
func (o *Ordinary) Send(message []byte, tag uint64) (uintptr, error) {
	var param C.ucp_request_param_t
	return o.send(message, tag, &param)
}

// Recv is the counterpart of Send.
func (o *Ordinary) Recv(message []byte, tag uint64) (uintptr, error) {
	var param C.ucp_request_param_t
	return o.recv(message, tag, &param)
}

// SendReusing is like Send, but all calls share their parameters.
func (o *Ordinary) SendReusing(message []byte, tag uint64) (uintptr, error) {
	return o.send(message, tag, o.param)
}

// RecvReusing is the counterpart of SendReusing.
func (o *Ordinary) RecvReusing(message []byte, tag uint64) (uintptr, error) {
	return o.recv(message, tag, o.param)
}

func (o *Ordinary) send(message []byte, tag uint64, param *C.ucp_request_param_t) (uintptr, error) {
	result := C.ucp_tag_send_nbx(o.ep, unsafe.Pointer(&message[0]), C.size_t(len(message)), C.ucp_tag_t(tag), param)
	return requestOrError(C.intptr_t(uintptr(result)))
}

func (o *Ordinary) recv(message []byte, tag uint64, param *C.ucp_request_param_t) (uintptr, error) {
	result := C.ucp_tag_recv_nbx(o.worker, unsafe.Pointer(&message[0]), C.size_t(len(message)), C.ucp_tag_t(tag), ^C.ucp_tag_t(0), param)
	return requestOrError(C.intptr_t(uintptr(result)))
}
