package main

import "github.com/ucxgen/ucxgen/examples/bench/sample"

// trial runs one side of a comparison once.
type trial func() (sample.Usage, error)

// usages holds the runs of the subject, and then those of the baseline.
type usages [2][]sample.Usage

// alternate runs the two sides in turn, and swaps which of them goes first.
func alternate(repeats int, subject, baseline trial) (usages, error) {
	var all usages
	for repeat := range repeats {
		for turn := range 2 {
			side := (repeat + turn) % 2
			usage, err := [...]trial{subject, baseline}[side]()
			if err != nil {
				return all, err
			}
			all[side] = append(all[side], usage)
		}
	}
	return all, nil
}

// quantity is one of the costs of a command.
type quantity struct {
	name, unit string
	of         func(sample.Usage) float64
}

var (
	wallTime   = quantity{"wall time", "ms", func(u sample.Usage) float64 { return 1e3 * u.Wall.Seconds() }}
	cpuTime    = quantity{"CPU time", "s", func(u sample.Usage) float64 { return u.CPU.Seconds() }}
	peakMemory = quantity{"peak memory", "MiB", func(u sample.Usage) float64 { return float64(u.PeakBytes) / (1 << 20) }}
)

// row compares the medians of a quantity.
func (all usages) row(q quantity, against string, target float64) row {
	var values [2][]float64
	for side, runs := range all {
		for _, usage := range runs {
			values[side] = append(values[side], q.of(usage))
		}
	}
	r := row{what: q.name, against: against, unit: q.unit, target: target}
	r.subject, r.baseline = sample.Median(values[0]), sample.Median(values[1])
	for i := range values[0] {
		r.ratios = append(r.ratios, values[0][i]/values[1][i])
	}
	return r
}
