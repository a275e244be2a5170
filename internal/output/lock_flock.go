//go:build linux || darwin || freebsd || netbsd || openbsd

package output

import (
	"errors"
	"os"
	"syscall"
)

func lockFile(file *os.File) {
	for {
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}
