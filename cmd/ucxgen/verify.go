package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/verify"
	"github.com/ucxgen/ucxgen/manifest"
)

var verifyCommand = &command{
	name:    "verify",
	args:    "[flags] DIR...",
	summary: "compare generated packages with what the C compiler sees",
	details: `
Verify builds and runs a C program against the headers and a Go program against
the package, and compares every size, alignment, member offset, bit-field,
accessor and constant. DIR is a generated package, or a folder of packages.

It needs gcc and the headers, but not the library, and writes nothing into DIR.
It finds headers as generate does. Another architecture needs a cross compiler
and an emulator. The exit code is 1 if anything differs.`,
	examples: []string{
		"ucxgen verify bindings",
		"ucxgen verify -I /opt/ucx/include bindings/ucp",
		"ucxgen verify -target linux/arm64 bindings",
	},
	setup: setUpVerify,
}

func setUpVerify(flags *flag.FlagSet) func([]string) error {
	var opts verify.Options
	flags.Func("I", "search `DIR` for headers first; may repeat", func(dir string) error {
		opts.IncludeDirs = append(opts.IncludeDirs, dir)
		return nil
	})
	flags.StringVar(&opts.Target, "target", "", "verify for `OS/ARCH` (default this machine's, or else the package's first)")
	cc := flags.String("cc", "", "compile C with `COMMAND` (default $CC or gcc; for another target, the likes of aarch64-linux-gnu-gcc)")
	runner := flags.String("exec", "", "run the programs through `COMMAND` (default for another target, the likes of qemu-aarch64)")

	return func(dirs []string) error {
		if len(dirs) == 0 {
			return usageErrorf("want the folder of a generated package")
		}
		if _, err := cdecl.ParseTarget(opts.Target); err != nil && opts.Target != "" {
			return usageError(err.Error())
		}
		opts.CC, opts.Exec = strings.Fields(*cc), strings.Fields(*runner)
		return runVerify(dirs, opts)
	}
}

func runVerify(dirs []string, opts verify.Options) error {
	var packages []manifest.Package
	for _, dir := range dirs {
		found, err := manifest.Find(dir)
		if err != nil {
			return err
		}
		packages = append(packages, found...)
	}

	// On a signal, stop the compilers and remove their files.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	var outcome error
	for _, pkg := range packages {
		result, err := verify.Package(ctx, pkg.Dir, opts)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			fmt.Fprintln(os.Stderr, err)
			outcome = errFinding
		default:
			fmt.Print(result.Text())
			if len(result.Mismatches) > 0 {
				outcome = errFinding
			}
		}
	}
	return outcome
}
