// Package sample holds what the benchmark's programs report to each other.
package sample

import (
	"cmp"
	"slices"
	"time"
)

// Usage is what one run of a command cost, with its children.
type Usage struct {
	Wall, CPU time.Duration
	PeakBytes int64
}

// Cost is what one operation of a loop cost.
type Cost struct {
	Nanoseconds float64
	Allocations float64
}

// Comparison is the cost of the same operation done in two ways.
type Comparison struct {
	Generated, Baseline Cost
}

// Median returns the middle one of some values, of which there must be at least one.
func Median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
