// Package reuse gives a transfer new pages at the addresses of old ones, in the
// ways that a registration cache cannot see.
package reuse

import (
	"bytes"
	"fmt"
	"log"
	"runtime"
	"runtime/debug"
	"syscall"
)

// Size is that of each buffer.
const Size = 256 << 10

const rounds = 6

// Count prints how often transfer fails to copy out to in, for each kind of memory.
func Count(name string, transfer func(in, out []byte)) {
	arrives := func(in, out []byte, round int) bool {
		for i := range out {
			out[i] = byte(round + 1)
		}
		transfer(in, out)
		return bytes.Equal(in, out)
	}
	report(name+", Go memory", func(round int) bool {
		debug.FreeOSMemory() // as the runtime does by itself, a little later
		both := make([]byte, 2*Size)
		var pinner runtime.Pinner
		defer pinner.Unpin()
		pinner.Pin(&both[0])
		return arrives(both[:Size], both[Size:], round)
	})
	report(name+", mapped memory", func(round int) bool {
		both := Must(syscall.Mmap(-1, 0, 2*Size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON))
		defer func() { Check(syscall.Munmap(both)) }()
		return arrives(both[:Size], both[Size:], round)
	})
}

func report(name string, arrives func(round int) bool) {
	wrong := 0
	for round := range rounds {
		if !arrives(round) {
			wrong++
		}
	}
	fmt.Printf("%s: %d wrong\n", name, wrong)
}

// Check ends the program if there is an error.
func Check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// Must is Check for a call that also returns a value.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}
