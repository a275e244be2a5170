package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is how much memory a run may take before the collector starts.
const firstCollection = 80 << 20

// delayCollector spares a typical run any collection, which would cost it about
// a third of its time. After the first, Go's usual policy holds the heap to
// twice what is live, so a huge input neither thrashes nor runs away.
func delayCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
