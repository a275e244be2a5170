// Meter runs a command, and prints its time and peak memory as JSON. The
// command's own output goes to standard error.
//
// It is a program of its own because Linux starts a child's peak memory at its
// parent's, so the parent has to be small.
package main

import (
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/ucxgen/ucxgen/examples/bench/sample"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: meter COMMAND [ARG]...")
	}
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	usage := sample.Usage{
		Wall:      time.Since(start),
		CPU:       cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
		PeakBytes: cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10,
	}
	if err := json.NewEncoder(os.Stdout).Encode(usage); err != nil {
		log.Fatal(err)
	}
}
