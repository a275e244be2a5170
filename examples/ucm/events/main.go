// Events maps, grows and unmaps memory, and receives UCM's events for it in Go.
//
// The Go runtime maps its own memory through the C library, which UCX hooks, and
// a Go handler that is called from there crashes the process. So this program
// asks only for mremap events, which the runtime never causes, unless it is
// started with the hooks off:
//
//	UCX_MEM_MMAP_HOOK_MODE=none events
package main

import (
	"fmt"
	"log"
	"runtime"
	"sync"
	"syscall"

	"github.com/ucxgen/ucxgen/generated/ucm"
)

const (
	size          = 1 << 20
	mremapMayMove = 1 // Linux's MREMAP_MAYMOVE, which package syscall lacks
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	events := ucm.EventMremap
	if ucm.GlobalOpts().MmapHookMode == ucm.MmapHookNone { //nolint:staticcheck // its replacement can only set the options
		events |= ucm.EventVMMapped | ucm.EventVMUnmapped | ucm.EventFlagNoInstall
	}

	// A handler can run on any thread.
	var mutex sync.Mutex
	var seen []string
	handler := ucm.NewEventCallback(func(kind ucm.EventType, event *ucm.Event, _ uintptr) {
		mutex.Lock()
		defer mutex.Unlock()
		seen = append(seen, describe(kind, event))
	})
	defer handler.Free()
	// From priority 0 up, the handler runs after the system call and sees its result.
	if err := ucm.SetEventHandler(events, 0, handler, 0); err != nil {
		return fmt.Errorf("set handler for %v: %w", events, err)
	}
	err := changeMemory()
	ucm.UnsetEventHandler(events, handler, 0)

	for _, event := range seen {
		fmt.Println("event:", event)
	}
	return err
}

func describe(kind ucm.EventType, event *ucm.Event) string {
	switch kind {
	case ucm.EventMremap:
		e := event.Mremap()
		return fmt.Sprintf("remapped %d bytes at %#x to %d at %#x", e.OldSize, e.Address, e.NewSize, e.Result)
	case ucm.EventVMMapped:
		return fmt.Sprintf("mapped %d bytes at %#x", event.VMMapped().Size, event.VMMapped().Address)
	case ucm.EventVMUnmapped:
		return fmt.Sprintf("unmapped %d bytes at %#x", event.VMUnmapped().Size, event.VMUnmapped().Address)
	}
	return kind.String()
}

func changeMemory() error {
	// The runtime maps memory for this, and the handler hears nothing of it.
	runtime.KeepAlive(make([]byte, 64<<20))

	first, err := ucm.Mmap(nil, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON, -1, 0)
	if err != nil {
		return fmt.Errorf("mmap: %w", err)
	}
	fmt.Printf("mmap: %p\n", first)
	second, err := ucm.Mremap(first, size, 2*size, mremapMayMove)
	if err != nil {
		return fmt.Errorf("mremap: %w", err)
	}
	fmt.Printf("mremap: %p\n", second)
	return ucm.Munmap(second, 2*size)
}
