package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

const noTarget = 0

// row is one figure beside its baseline.
type row struct {
	what, against, unit string
	subject, baseline   float64
	ratios              []float64   // of each repeat, to show the noise
	target              float64     // the highest ratio that meets it
	allocations         *[2]float64 // in one operation of the subject and of the baseline, if counted
	mayAllocate         bool        // as often as the baseline
}

// result is what a benchmark measured.
type result struct {
	benchmark
	rows []row
}

const legend = `Commands run in turn, and each figure is a median. Calls alternate in short rounds within a
process, and the figures are the medians of the process with the median ratio. The range is that of
the middle half of the repeats' ratios. A call meets its target only if it also allocates nothing,
or through purego no more than its baseline.
"Best cgo" is a Go wrapper over a C shim that takes integers and char pointers, returns out-values
in a struct, and gives the same errors.`

func printReport(out io.Writer, machine []string, results []result) {
	fmt.Fprintln(out, "| benchmark | of | ucxgen | baseline | baseline is | allocations | ratio | range | target | met |")
	fmt.Fprintln(out, "| --- | --- | ---: | ---: | --- | --- | ---: | --- | ---: | --- |")
	for _, result := range results {
		for _, r := range result.rows {
			fmt.Fprintf(out, "| %s | %s |\n", result.name, strings.Join(r.cells(), " | "))
		}
	}
	fmt.Fprintf(out, "\n%s\n\n%s\n\n", strings.Join(machine, "\n"), legend)
	var names []string
	for i, result := range results {
		names = append(names, result.name)
		if i+1 == len(results) || results[i+1].method != result.method {
			fmt.Fprintf(out, "- %s: %s\n", strings.Join(names, ", "), result.method)
			names = nil
		}
	}
}

func (r row) cells() []string {
	ratio := r.subject / r.baseline
	met := ratio <= r.target
	var allocations, target, verdict string
	if r.allocations != nil {
		allocations = fmt.Sprintf("%.3g / %.3g", r.allocations[0], r.allocations[1])
		met = met && (r.allocations[0] == 0 || r.mayAllocate && r.allocations[0] <= r.allocations[1])
	}
	if r.target != noTarget {
		target, verdict = fmt.Sprint("≤ ", r.target), "**no**"
		if met {
			verdict = "yes"
		}
	}
	ratios := slices.Sorted(slices.Values(r.ratios))
	quarter := len(ratios) / 4
	spread := fmt.Sprintf("%.2f–%.2f", ratios[quarter], ratios[len(ratios)-1-quarter])
	return []string{r.what, r.figure(r.subject), r.figure(r.baseline), r.against, allocations, fmt.Sprintf("%.3f", ratio), spread, target, verdict}
}

func (r row) figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f %s", value, r.unit)
	}
	return fmt.Sprintf("%.1f %s", value, r.unit)
}
