package main

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/ucxgen/ucxgen/examples/bench/sample"
)

const (
	// shortRound is the number of calls in a round. It outweighs reading the
	// clock, and still ends before the machine's speed drifts.
	shortRound = 1000

	allocationRounds = 5
)

// side is one of the two ways to do an operation.
type side uint8

const (
	generatedSide side = iota
	baselineSide
)

func (s side) String() string { return [...]string{"generated", "baseline"}[s] }

// loop does an operation n times, and checks the results. Each is written out in
// full, since a func value for the operation would add to both costs and so
// flatter their ratio.
type loop func(n int) error

// pair is the same operation done in two ways.
type pair struct {
	generated, baseline loop
	operations          int // in a round; the default is shortRound

	// These are optional, and are not timed.
	before func(s side, n int) error
	after  loop
	stop   func() error
}

// compare alternates rounds of the two loops, so that they meet the same noise,
// and takes the median of each.
func (p pair) compare(duration time.Duration) (sample.Comparison, error) {
	if p.operations == 0 {
		p.operations = shortRound
	}
	var costs [2]sample.Cost
	var times [2][]time.Duration
	order := [...]side{generatedSide, baselineSide, baselineSide, generatedSide}
	for _, s := range order[:2] {
		allocations, err := p.allocations(s)
		if err != nil {
			return sample.Comparison{}, fmt.Errorf("%v: %w", s, err)
		}
		costs[s].Allocations = float64(allocations) / float64(p.operations)
	}
	for start := time.Now(); times[0] == nil || time.Since(start) < duration; {
		for _, s := range order {
			elapsed, err := p.round(s)
			if err != nil {
				return sample.Comparison{}, fmt.Errorf("%v: %w", s, err)
			}
			times[s] = append(times[s], elapsed)
		}
	}
	for s := range costs {
		costs[s].Nanoseconds = float64(sample.Median(times[s])) / float64(p.operations)
	}
	return sample.Comparison{Generated: costs[generatedSide], Baseline: costs[baselineSide]}, nil
}

// allocations returns the fewest of several rounds, which leaves out what the
// first call and the runtime allocate. It also warms the loop up.
func (p pair) allocations(s side) (uint64, error) {
	fewest := uint64(math.MaxUint64)
	var before, after runtime.MemStats
	for range allocationRounds {
		runtime.ReadMemStats(&before)
		if _, err := p.round(s); err != nil {
			return 0, err
		}
		runtime.ReadMemStats(&after)
		fewest = min(fewest, after.Mallocs-before.Mallocs)
	}
	return fewest, nil
}

func (p pair) round(s side) (time.Duration, error) {
	timed := [...]loop{p.generated, p.baseline}[s]
	if p.before != nil {
		if err := p.before(s, p.operations); err != nil {
			return 0, err
		}
	}
	start := time.Now()
	err := timed(p.operations)
	elapsed := time.Since(start)
	if err == nil && p.after != nil {
		err = p.after(p.operations)
	}
	return elapsed, err
}

func expect(what string, got, want int) error {
	if got != want {
		return fmt.Errorf("%s: got %d, want %d", what, got, want)
	}
	return nil
}
