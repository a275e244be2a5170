package property

import (
	"flag"
	"fmt"
	"testing"

	"github.com/ucxgen/ucxgen"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first trial")
	trials    = flag.Uint64("trials", 100, "how many trials to type-check")
	builds    = flag.Uint64("builds", 1, "how many batches of each shape to build")
	shrinks   = flag.Bool("shrink", true, "cut a failing trial down before printing it")
)

// mustPass returns the rules of a trial that are accepted, and their output.
func mustPass(t *testing.T, dir string, drawn trial) (trial, *ucxgen.Result) {
	t.Helper()
	accepted, result, err := drawn.check(dir)
	if err != nil && *shrinks {
		accepted, err = accepted.shrink(dir, err)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, accepted)
	}
	return accepted, result
}

func TestRulesTypeCheck(t *testing.T) {
	count := *trials
	if testing.Short() {
		count /= 10
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			d := newDice(seed, nil)
			mustPass(t, t.TempDir(), newTrial(d, randomShape(d)))
		})
	}
}

func FuzzRules(f *testing.F) {
	f.Add(uint64(0), make([]byte, 512))
	f.Fuzz(func(t *testing.T, seed uint64, script []byte) {
		d := newDice(seed, script)
		mustPass(t, t.TempDir(), newTrial(d, randomShape(d)))
	})
}
