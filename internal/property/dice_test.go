package property

import (
	"math/rand/v2"
	"slices"
)

// dice makes every choice of a trial. It follows its script, a byte a choice, so
// that a fuzzer can change one choice and keep the others. Then it follows its seed.
type dice struct {
	script []byte
	seeded *rand.Rand
}

func newDice(seed uint64, script []byte) *dice {
	return &dice{script, rand.New(rand.NewPCG(seed, 0))}
}

func (d *dice) below(n int) int {
	choice := d.seeded.IntN(n)
	if len(d.script) > 0 {
		choice, d.script = (choice+int(d.script[0]))%n, d.script[1:]
	}
	return choice
}

func (d *dice) between(low, high int) int { return low + d.below(high-low+1) }

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

func pick[T any](d *dice, choices ...T) T { return choices[d.below(len(choices))] }

// pickFitting mostly picks a choice that fits, and now and then any.
func pickFitting[T any](d *dice, choices []T, fits func(T) bool) T {
	fitting := slices.DeleteFunc(slices.Clone(choices), func(c T) bool { return !fits(c) })
	if len(fitting) == 0 || d.oneIn(8) {
		return pick(d, choices...)
	}
	return pick(d, fitting...)
}
