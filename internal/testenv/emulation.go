package testenv

import (
	"path/filepath"
	"testing"
)

// Cross is a compiler for another architecture, with an emulator for its output.
type Cross struct {
	GOARCH  string
	CC      string
	QEMU    string
	Sysroot string // holds the target's include and lib folders
}

// ARM64 returns the tools for linux/arm64.
func ARM64(t testing.TB) Cross {
	t.Helper()
	return Cross{
		GOARCH:  "arm64",
		CC:      Program(t, "aarch64-linux-gnu-gcc"),
		QEMU:    Program(t, "qemu-aarch64"),
		Sysroot: ARM64Sysroot(t),
	}
}

// ARM64Sysroot returns the folder of the C library for linux/arm64, which is all
// that it takes to generate for that target.
func ARM64Sysroot(t testing.TB) string {
	t.Helper()
	const sysroot = "/usr/aarch64-linux-gnu"
	if !exists(filepath.Join(sysroot, "include", "stdio.h")) {
		Missing(t, "the C library for arm64", aptRemedy("libc6-dev-arm64-cross"))
	}
	return sysroot
}

// Env returns the variables, to append to os.Environ, under which the go command
// builds for the target with cgo and c.QEMU finds the target's shared libraries.
func (c Cross) Env() []string {
	return []string{"GOOS=linux", "GOARCH=" + c.GOARCH, "CGO_ENABLED=1", "CC=" + c.CC, "QEMU_LD_PREFIX=" + c.Sysroot}
}

// SoftRoCE returns the path of scripts/with-softroce, which runs a command in an
// emulated kernel that has the verbs device rxe0.
func SoftRoCE(t testing.TB) string {
	t.Helper()
	for _, program := range []string{"dpkg-query", "qemu-system-x86_64", "busybox", "ibv_devinfo"} {
		Program(t, program)
	}
	return filepath.Join(Root(t), "scripts", "with-softroce")
}
