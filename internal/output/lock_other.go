//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package output

import "os"

func lockFile(*os.File) {}
