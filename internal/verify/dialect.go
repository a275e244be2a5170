package verify

import (
	"os"
	"path/filepath"
	"regexp"
)

var dialectDirective = regexp.MustCompile(`(?m)^// #cgo CFLAGS:.* (-std=\w+)`)

// dialectFlags returns the -std flag that the package in dir is built with, if
// it has one. In the compiler's default dialect the headers may declare other things.
func dialectFlags(dir string) []string {
	source, _ := os.ReadFile(filepath.Join(dir, "ucxgen_calls.go")) // an older package may lack it
	if found := dialectDirective.FindSubmatch(source); found != nil {
		return []string{string(found[1])}
	}
	return nil
}
