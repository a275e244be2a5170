package main

import (
	"errors"
	"os"
	"syscall"
	"unsafe"
)

// cpuSet has a bit for each CPU.
type cpuSet [128]uint64

// keepToCPU binds this thread to one of the CPUs that it may use, counting from
// zero. Two threads that spin on one CPU would measure the scheduler.
func keepToCPU(index int) error {
	var allowed cpuSet
	if err := affinity(syscall.SYS_SCHED_GETAFFINITY, &allowed); err != nil {
		return err
	}
	for cpu := range 64 * len(allowed) {
		word, bit := cpu/64, uint64(1)<<(cpu%64)
		if allowed[word]&bit == 0 {
			continue
		}
		if index == 0 {
			var only cpuSet
			only[word] = bit
			return affinity(syscall.SYS_SCHED_SETAFFINITY, &only)
		}
		index--
	}
	return errors.New("the ping-pong needs two CPUs")
}

func affinity(call uintptr, set *cpuSet) error {
	if _, _, errno := syscall.RawSyscall(call, 0, unsafe.Sizeof(*set), uintptr(unsafe.Pointer(set))); errno != 0 {
		return os.NewSyscallError("CPU affinity", errno)
	}
	return nil
}
