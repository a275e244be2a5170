package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// describeMachine returns lines about the hardware and software. It leaves out
// what it cannot find: a benchmark that needs it says so.
func describeMachine(w *workspace) []string {
	var versions []string
	for _, tool := range []struct{ prefix, command string }{
		{"", "uname -sr"},
		{"", "go env GOVERSION"},
		{"gcc ", "gcc -dumpfullversion"},
		{"UCX ", "pkg-config --modversion ucx"},
		{"libibverbs ", "pkg-config --modversion libibverbs"},
		{"", "bindgen --version"},
		{"", "rustfmt --version"},
	} {
		if version, err := w.output(command{args: strings.Fields(tool.command)}); err == nil {
			versions = append(versions, tool.prefix+version)
		}
	}
	if _, err := w.toolkit(); err == nil {
		versions = append(versions, "CUDA "+cudaRelease)
	}
	load, _, _ := strings.Cut(valueAfter("/proc/loadavg", ""), " ")
	return []string{
		fmt.Sprintf("Hardware: %s (%s), %d CPUs, %s of memory. Load at the start: %s.",
			valueAfter("/proc/cpuinfo", "model name"), runtime.GOARCH, runtime.NumCPU(), valueAfter("/proc/meminfo", "MemTotal"), load),
		"Software: " + strings.Join(versions, ", ") + ".",
	}
}

// valueAfter returns the rest of a file's first line that starts with key.
func valueAfter(file, key string) string {
	text, _ := os.ReadFile(file) // an unreadable file has no such line
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, key); ok {
			return strings.Trim(rest, ": \t\n")
		}
	}
	return "unknown"
}
