// Package check shows whether signals still do what they do in any Go program.
package check

import (
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

// Around runs load, which brings UCX into the process, and then tries the
// signals that UCX takes. Run it with SIGHUP ignored, or with the argument notify.
func Around(load func()) {
	hangups := make(chan os.Signal, 1)
	notify := len(os.Args) > 1
	if notify {
		signal.Notify(hangups, syscall.SIGHUP)
	}
	load()

	fmt.Println("nil dereference:", panicOf(func() { *nowhere = 1 }))
	if err := syscall.Kill(os.Getpid(), syscall.SIGHUP); err != nil {
		panic(err)
	}
	if !notify {
		fmt.Println("SIGHUP is ignored:", signal.Ignored(syscall.SIGHUP) && ignoredByKernel(syscall.SIGHUP))
		return
	}
	select {
	case got := <-hangups:
		fmt.Println("notified of", got)
	case <-time.After(30 * time.Second):
		fmt.Println("not notified")
	}
}

var nowhere *int

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func ignoredByKernel(sig syscall.Signal) bool {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		panic(err)
	}
	_, line, _ := strings.Cut(string(status), "SigIgn:")
	var mask uint64
	if _, err := fmt.Sscanf(line, "%x", &mask); err != nil {
		panic(err)
	}
	return mask>>(sig-1)&1 != 0
}
