package baseline

/*
#cgo pkg-config: libibverbs
#include <errno.h>
#include <infiniband/verbs.h>

// Some providers return -1 and leave the cause in errno.

typedef struct { char *bad; int code; } posted;

static posted post_send(char *qp, char *wr) {
	struct ibv_send_wr *bad = NULL;
	int code = ibv_post_send((void *)qp, (void *)wr, &bad);
	return (posted){(char *)bad, code == -1 ? errno : code};
}

static int poll_cq(char *cq, int room, char *completions) {
	int count = ibv_poll_cq((void *)cq, room, (void *)completions);
	return count == -1 ? -errno : count;
}
*/
import "C"

import (
	"syscall"
	"unsafe"
)

// Completion is a struct ibv_wc.
type Completion C.struct_ibv_wc

// PostSend calls ibv_post_send.
func PostSend(qp, wr unsafe.Pointer) (bad unsafe.Pointer, err error) {
	result := C.post_send((*C.char)(qp), (*C.char)(wr))
	if result.code != 0 {
		return unsafe.Pointer(result.bad), syscall.Errno(result.code)
	}
	return nil, nil
}

// PollCQ calls ibv_poll_cq.
func PollCQ(cq unsafe.Pointer, completions []Completion) (int, error) {
	count := C.poll_cq((*C.char)(cq), C.int(len(completions)), (*C.char)(unsafe.Pointer(unsafe.SliceData(completions))))
	if count < 0 {
		return 0, syscall.Errno(-count)
	}
	return int(count), nil
}
