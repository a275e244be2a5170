package baseline

/*
#include <infiniband/verbs.h>
#include <uct/api/uct.h>

static int count_send(struct ibv_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad) {
	qp->events_completed += wr->wr_id;
	return 0;
}

static int complete_one(struct ibv_cq *cq, int room, struct ibv_wc *completions) {
	completions[0].status = IBV_WC_SUCCESS;
	return 1;
}

static struct ibv_context context = {.ops = {.post_send = count_send, .poll_cq = complete_one}};
static struct ibv_qp qp = {.context = &context};
static struct ibv_cq cq = {.context = &context};
static void *standin_qp(void) { return &qp; }
static void *standin_cq(void) { return &cq; }

static uint64_t header_sum;

static ucs_status_t add_header(void *arg, void *data, size_t length, unsigned flags) {
	header_sum += *(uint64_t *)data;
	return UCS_OK;
}

static uintptr_t am_handler(void) { return (uintptr_t)add_header; }

static uint64_t take_header_sum(void) {
	uint64_t sum = header_sum;
	header_sum = 0;
	return sum;
}

static unsigned call_repeatedly(uintptr_t function, uintptr_t arg, int times) {
	unsigned sum = 0;
	while (times--) sum += ((ucs_callback_t)function)((void *)arg);
	return sum;
}
*/
import "C"

import "unsafe"

// StandInQP returns a struct ibv_qp with no device behind it. Posting a send
// only adds the request's ID to its events_completed.
func StandInQP() unsafe.Pointer { return C.standin_qp() }

// StandInCQ returns a struct ibv_cq that has one completion for every poll.
func StandInCQ() unsafe.Pointer { return C.standin_cq() }

// AMHandler returns a uct_am_callback_t that adds up the headers of short messages.
func AMHandler() uintptr { return uintptr(C.am_handler()) }

// TakeHeaderSum returns what AMHandler has added up, and starts it again from zero.
func TakeHeaderSum() int { return int(C.take_header_sum()) }

// CallRepeatedly calls a ucs_callback_t from a loop in C, and adds up its results.
func CallRepeatedly(function, arg uintptr, times int) int {
	return int(C.call_repeatedly(C.uintptr_t(function), C.uintptr_t(arg), C.int(times)))
}
