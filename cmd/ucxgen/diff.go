package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/ucxgen/ucxgen/internal/diff"
	"github.com/ucxgen/ucxgen/manifest"
)

var diffCommand = &command{
	name:    "diff",
	args:    "[-json] OLD NEW",
	summary: "list what changed between two generations",
	details: `
Diff lists what was added, removed, deprecated, renamed, resized, moved, retyped
or given a new value, in C and Go names, with the breaking changes first. OLD and
NEW are each a ucxgen.json file, a generated package, or a folder of packages.

The exit code is 1 if any change is breaking.`,
	examples: []string{
		"ucxgen diff old/ucp ucp",
		"ucxgen diff -json old bindings",
		"ucxgen diff <(git show HEAD:./ucp/ucxgen.json) ucp",
	},
	setup: func(flags *flag.FlagSet) func([]string) error {
		asJSON := flags.Bool("json", false, "print the changes as JSON")
		return func(args []string) error { return runDiff(args, *asJSON) }
	},
}

func runDiff(args []string, asJSON bool) error {
	if len(args) != 2 {
		return usageErrorf("want two manifests or folders, OLD and NEW")
	}
	before, err := findManifests(args[0])
	if err != nil {
		return err
	}
	after, err := findManifests(args[1])
	if err != nil {
		return err
	}

	report := diff.ComparePackages(before, after)
	if asJSON {
		err = report.WriteJSON(os.Stdout)
	} else {
		_, err = fmt.Print(report.Text())
	}
	if err == nil && report.Breaking() > 0 {
		return errFinding
	}
	return err
}

func findManifests(path string) ([]*manifest.Manifest, error) {
	packages, err := manifest.Find(path)
	manifests := make([]*manifest.Manifest, len(packages))
	for i, pkg := range packages {
		manifests[i] = pkg.Manifest
	}
	return manifests, err
}
