package baseline

/*
#include <ucp/api/ucp.h>

enum { MAX_POLLS = 1 << 28, POLLS_BETWEEN_CHECKS = 64 };

static const ucp_request_param_t param;

// A finished request is freed at the next wait, when the peer has its message.
static void *finished;

static ucs_status_t wait_for(ucp_worker_h worker, ucs_status_ptr_t request) {
	if (finished) ucp_request_free(finished);
	finished = NULL;
	if (!UCS_PTR_IS_PTR(request)) return UCS_PTR_STATUS(request);
	for (int polls = 0; polls < MAX_POLLS; polls++) {
		ucs_status_t status = ucp_request_check_status(request);
		if (status != UCS_INPROGRESS) {
			finished = request;
			return status;
		}
		while (ucp_worker_progress(worker) == 0 && ++polls % POLLS_BETWEEN_CHECKS != 0) {}
	}
	return UCS_ERR_TIMED_OUT;
}

static int8_t ping(uintptr_t worker_handle, uintptr_t ep, uint64_t *out, uint64_t *in, size_t words, ucp_tag_t tag, int trips) {
	ucp_worker_h worker = (void *)worker_handle;
	ucs_status_t status;
	while (trips--) {
		uint64_t stamp = out[0] + 1;
		out[0] = out[words - 1] = stamp;
		if ((status = wait_for(worker, ucp_tag_send_nbx((void *)ep, out, 8 * words, tag, &param)))) return status;
		if ((status = wait_for(worker, ucp_tag_recv_nbx(worker, in, 8 * words, tag, -1, &param)))) return status;
		if (in[0] != stamp || in[words - 1] != stamp) return UCS_ERR_IO_ERROR;
	}
	return UCS_OK;
}

static int8_t pong(uintptr_t worker_handle, uintptr_t ep, uint64_t *message, size_t words, ucp_tag_t tag, int trips) {
	ucp_worker_h worker = (void *)worker_handle;
	ucs_status_t status;
	while (trips--) {
		if ((status = wait_for(worker, ucp_tag_recv_nbx(worker, message, 8 * words, tag, -1, &param)))) return status;
		if ((status = wait_for(worker, ucp_tag_send_nbx((void *)ep, message, 8 * words, tag, &param)))) return status;
	}
	return UCS_OK;
}
*/
import "C"

// A request is given up after MaxPolls. It is checked when the worker reports
// progress, and in any case after PollsBetweenChecks.
const (
	MaxPolls           = C.MAX_POLLS
	PollsBetweenChecks = C.POLLS_BETWEEN_CHECKS
)

// Ping makes round trips without leaving C. Each stamps a new number on both
// ends of out, and fails with UCS_ERR_IO_ERROR unless in comes back with it.
func Ping(worker, ep uintptr, out, in []uint64, tag uint64, trips int) error {
	return statusError(C.ping(C.uintptr_t(worker), C.uintptr_t(ep), (*C.uint64_t)(&out[0]), (*C.uint64_t)(&in[0]), C.size_t(len(out)), C.ucp_tag_t(tag), C.int(trips)))
}

// Pong sends back what Ping sends, without leaving C.
func Pong(worker, ep uintptr, message []uint64, tag uint64, trips int) error {
	return statusError(C.pong(C.uintptr_t(worker), C.uintptr_t(ep), (*C.uint64_t)(&message[0]), C.size_t(len(message)), C.ucp_tag_t(tag), C.int(trips)))
}
