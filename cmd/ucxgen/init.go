package main

import (
	"errors"
	"flag"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/locate"
)

var initCommand = &command{
	name:    "init",
	args:    "PROFILE...",
	summary: "start a ucxgen.toml and a go:generate line",
	details: `
Init writes two files in the current folder: ucxgen.toml, which names the
profiles, and generate.go, which holds the go:generate line. It overwrites
neither. Then 'go generate ./...' writes a package for each profile.

The profiles are ` + strings.Join(config.ProfileNames(), ", ") + ".",
	examples: []string{"ucxgen init ucp", "ucxgen init verbs cuda"},
	setup:    func(*flag.FlagSet) func([]string) error { return initFolder },
}

const configTemplate = `format = %d

profiles = ["%s"]

# The folder that holds the generated packages. The default is this one.
# out = "internal"

# The default is the architecture that "go generate" runs for.
# targets = ["linux/amd64", "linux/arm64"]

# To adjust a profile, move it from the list above into a table like this.
# [[package]]
# profile = "%s"
# exclude = ["*_print_info"]
`

const directiveFile = "generate.go"

// Only `go generate` sets the generate tag, so the file is no part of any build,
// and cannot clash with a package that comes to the folder later.
const directiveTemplate = `//go:build generate

package %s

//go:generate %s generate
`

func initFolder(args []string) error {
	profiles := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
	if len(profiles) == 0 {
		return usageErrorf("name at least one profile: %s", strings.Join(config.ProfileNames(), ", "))
	}
	if _, err := (&config.Config{Profiles: profiles}).Resolve(); err != nil {
		return usageError(err.Error())
	}
	slices.Sort(profiles)
	profiles = slices.Compact(profiles)
	program, err := programName()
	if err != nil {
		return err
	}

	files := []struct{ name, text string }{
		{config.FileName, fmt.Sprintf(configTemplate, config.Format, strings.Join(profiles, `", "`), profiles[0])},
		{directiveFile, fmt.Sprintf(directiveTemplate, currentPackageName(), program)},
	}
	for _, file := range files {
		if _, err := os.Lstat(file.name); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s already exists: edit it, or run init in another folder", file.name)
		}
	}
	for _, file := range files {
		if err := os.WriteFile(file.name, []byte(file.text), 0o666); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote %s and %s. Next, run: go generate ./...\n", config.FileName, directiveFile)
	return nil
}

// programName returns how a go:generate line runs ucxgen here: as the module's
// tool if it is one, and otherwise from PATH.
func programName() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	module, err := locate.FindModule(dir)
	if errors.Is(err, locate.ErrNoModule) {
		return "ucxgen", nil
	}
	if err != nil {
		return "", err
	}
	if isTool, err := module.HasTool("ucxgen"); !isTool {
		return "ucxgen", err
	}
	return "go tool ucxgen", nil
}

func currentPackageName() string {
	// A folder with no Go files, or with broken ones, is no reason to stop.
	if pkg, _ := build.ImportDir(".", 0); pkg.Name != "" {
		return pkg.Name
	}
	return "main"
}
