package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/ucxgen/ucxgen"
)

var generateCommand = &command{
	name:    "generate",
	args:    "[flags]",
	summary: "write Go packages from C headers",
	details: `
Generate writes Go packages for the embedded profiles that -profile names, for
the headers that -header names, or else as ./ucxgen.toml says.

It looks for headers in the -I folders, those of CGO_CPPFLAGS and CGO_CFLAGS,
those of pkg-config, a profile's usual places, and then the system's. It changes
only files that it wrote, and only if every package can be generated.`,
	examples: []string{
		"ucxgen generate",
		"ucxgen generate -check",
		"ucxgen generate -profile ucp,verbs -out internal/rdma",
		"ucxgen generate -header zlib.h -ldflags -lz -out zlib",
		"ucxgen generate -header sys/epoll.h -out epoll -target linux/amd64,linux/arm64",
	},
	setup: func(flags *flag.FlagSet) func([]string) error {
		var g generation
		g.source.declare(flags)
		flags.BoolVar(&g.check, "check", false, "write nothing, and exit 1 if the output is stale")
		flags.BoolVar(&g.verbose, "v", false, "also list the skipped declarations and the changed files")
		flags.BoolVar(&g.quiet, "q", false, "print only warnings and errors")
		return g.run
	},
}

// generation is one run of generate.
type generation struct {
	source                configFlags
	check, verbose, quiet bool
}

func (g *generation) run(args []string) error {
	if len(args) > 0 {
		return usageErrorf("unexpected argument %q: name a header with -header, or a profile with -profile", args[0])
	}
	if g.verbose && g.quiet {
		return usageError("-v cannot be used with -q")
	}
	cfg, err := g.source.config()
	if err != nil {
		return err
	}
	result, err := ucxgen.Generate(cfg)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		labelled := *warning
		labelled.Message = "warning: " + warning.Message
		fmt.Fprintln(os.Stderr, &labelled)
	}
	if g.check {
		return g.checkOutput(result)
	}
	return g.writeOutput(result)
}

func (g *generation) writeOutput(result *ucxgen.Result) error {
	updates, err := result.Write()
	warnOfUnlisted(updates)
	if err != nil || g.quiet {
		return err
	}
	for _, u := range updates {
		fmt.Println(summary(u))
		printChanges(os.Stdout, u)
		if g.verbose {
			printFiles(u)
			printSkipped(u.Package)
		}
	}
	return nil
}

func (g *generation) checkOutput(result *ucxgen.Result) error {
	updates, err := result.Check()
	if err != nil {
		return err
	}
	for _, u := range updates {
		switch {
		case u.Stale():
			fmt.Fprintln(os.Stderr, staleness(u))
			printChanges(os.Stderr, u)
			err = errFinding
		case !g.quiet:
			fmt.Println(summary(u))
		}
		if g.verbose {
			printSkipped(u.Package)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "Run the same command without -check to regenerate.")
	}
	return err
}
