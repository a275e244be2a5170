package cdecl

import "fmt"

// Target is a platform, spelled GOOS/GOARCH.
type Target string

// The supported targets. Both are little-endian with 64-bit longs and pointers.
const (
	LinuxAMD64 Target = "linux/amd64"
	LinuxARM64 Target = "linux/arm64"
)

// ParseTarget returns the target that name spells.
func ParseTarget(name string) (Target, error) {
	if t := Target(name); t == LinuxAMD64 || t == LinuxARM64 {
		return t, nil
	}
	return "", fmt.Errorf("unsupported target %q: use %s or %s", name, LinuxAMD64, LinuxARM64)
}

// Arch returns the target's GOARCH.
func (t Target) Arch() string { return string(t[len("linux/"):]) }

// Triplet returns the name that GNU tools and Debian's folders give the target.
func (t Target) Triplet() string {
	if t == LinuxARM64 {
		return "aarch64-linux-gnu"
	}
	return "x86_64-linux-gnu"
}
