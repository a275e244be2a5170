// Package baseline is the hand-written cgo and C that the generated bindings are
// measured against, and the C stand-ins that both sides call.
//
// Unless its name says Ordinary, a function is as fast as we can write it:
// handles cross as integers, pointers as char pointers, which cgo does not check,
// and out-values come back in a struct, so that nothing is allocated.
package baseline

/*
#cgo pkg-config: ucx
#include <ucp/api/ucp.h>
#include <uct/api/uct.h>

static unsigned worker_progress(uintptr_t worker) { return ucp_worker_progress((void *)worker); }

static intptr_t tag_send(uintptr_t ep, char *buffer, size_t count, ucp_tag_t tag, char *param) {
	return (intptr_t)ucp_tag_send_nbx((void *)ep, buffer, count, tag, (void *)param);
}

static intptr_t tag_recv(uintptr_t worker, char *buffer, size_t count, ucp_tag_t tag, ucp_tag_t mask, char *param) {
	return (intptr_t)ucp_tag_recv_nbx((void *)worker, buffer, count, tag, mask, (void *)param);
}

static int8_t check_status(uintptr_t request) { return ucp_request_check_status((void *)request); }

typedef struct { unsigned major, minor, release; } version;

static version get_version(void) {
	version v;
	ucp_get_version(&v.major, &v.minor, &v.release);
	return v;
}

static ucp_datatype_t make_contig(size_t size) { return ucp_dt_make_contig(size); }

static int8_t am_short(char *ep, uint8_t id, uint64_t header, char *payload, unsigned length) {
	return uct_ep_am_short((void *)ep, id, header, payload, length);
}
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// Status is a ucs_status_t other than UCS_OK.
type Status int8

func (s Status) Error() string { return fmt.Sprintf("UCX status %d", int8(s)) }

func statusError(status C.int8_t) error {
	if status == C.UCS_OK {
		return nil
	}
	return Status(status)
}

func requestOrError(result C.intptr_t) (uintptr, error) {
	if result < 0 {
		return 0, Status(result)
	}
	return uintptr(result), nil
}

// WorkerProgress calls ucp_worker_progress.
func WorkerProgress(worker uintptr) uint32 {
	return uint32(C.worker_progress(C.uintptr_t(worker)))
}

// TagSend calls ucp_tag_send_nbx.
func TagSend(ep uintptr, buffer unsafe.Pointer, count uint, tag uint64, param unsafe.Pointer) (uintptr, error) {
	return requestOrError(C.tag_send(C.uintptr_t(ep), (*C.char)(buffer), C.size_t(count), C.ucp_tag_t(tag), (*C.char)(param)))
}

// TagRecv calls ucp_tag_recv_nbx.
func TagRecv(worker uintptr, buffer unsafe.Pointer, count uint, tag, mask uint64, param unsafe.Pointer) (uintptr, error) {
	return requestOrError(C.tag_recv(C.uintptr_t(worker), (*C.char)(buffer), C.size_t(count), C.ucp_tag_t(tag), C.ucp_tag_t(mask), (*C.char)(param)))
}

// RequestCheckStatus calls ucp_request_check_status.
func RequestCheckStatus(request uintptr) error {
	return statusError(C.check_status(C.uintptr_t(request)))
}

// GetVersion calls ucp_get_version.
func GetVersion() (major, minor, release uint32) {
	v := C.get_version()
	return uint32(v.major), uint32(v.minor), uint32(v.release)
}

// MakeContig evaluates ucp_dt_make_contig in C.
func MakeContig(size uint) uint64 { return uint64(C.make_contig(C.size_t(size))) }

// AMShort calls uct_ep_am_short.
func AMShort(ep unsafe.Pointer, id uint8, header uint64, payload []byte) error {
	data := unsafe.Pointer(unsafe.SliceData(payload))
	return statusError(C.am_short((*C.char)(ep), C.uint8_t(id), C.uint64_t(header), (*C.char)(data), C.uint(len(payload))))
}
