package testenv

import (
	"path/filepath"
	"testing"
)

// GCC returns the command of the system's gcc, which is 12 on Debian 12.
func GCC(t testing.TB) []string {
	t.Helper()
	return []string{Program(t, "gcc")}
}

// Clang returns the command of the system's clang, which is 14 on Debian 12.
func Clang(t testing.TB) []string {
	t.Helper()
	return []string{Program(t, "clang")}
}

// GCC16 returns the command of gcc 16, with the flags that make it use the
// system's headers and libraries in place of its own.
func GCC16(t testing.TB) []string {
	t.Helper()
	Program(t, "gcc") // whose libraries it uses
	gcc := filepath.Join(Root(t), ".deps", "gcc-16", "bin", "x86_64-conda-linux-gnu-gcc")
	if !exists(gcc) {
		Missing(t, "gcc 16", condaRemedy)
	}
	return []string{gcc, "--sysroot=/", "-idirafter", "/usr/include/" + multiarch(), "-B/usr/lib/" + multiarch()}
}
