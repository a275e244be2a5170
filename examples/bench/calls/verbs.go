package main

import (
	"unsafe"

	"github.com/ucxgen/ucxgen/examples/bench/baseline"
	"github.com/ucxgen/ucxgen/generated/verbs"
)

func postSend() (pair, error) {
	qp, request := (*verbs.QP)(baseline.StandInQP()), &verbs.SendWR{WRID: 1}
	return pair{
		generated: func(n int) error {
			for range n {
				if _, err := verbs.PostSend(qp, request); err != nil {
					return err
				}
			}
			return nil
		},
		baseline: func(n int) error {
			for range n {
				if _, err := baseline.PostSend(unsafe.Pointer(qp), unsafe.Pointer(request)); err != nil {
					return err
				}
			}
			return nil
		},
		after: func(n int) error {
			posted := qp.EventsCompleted
			qp.EventsCompleted = 0
			return expect("posted requests", int(posted), n)
		},
	}, nil
}

func pollCQ() (pair, error) {
	const room = 16
	cq := (*verbs.CQ)(baseline.StandInCQ())
	completions, baselineCompletions := make([]verbs.WC, room), make([]baseline.Completion, room)
	return pair{
		generated: func(n int) error {
			total := 0
			for range n {
				count, err := verbs.PollCQ(cq, completions)
				if err != nil {
					return err
				}
				total += count
			}
			return expect("completions", total, n)
		},
		baseline: func(n int) error {
			total := 0
			for range n {
				count, err := baseline.PollCQ(unsafe.Pointer(cq), baselineCompletions)
				if err != nil {
					return err
				}
				total += count
			}
			return expect("completions", total, n)
		},
	}, nil
}
