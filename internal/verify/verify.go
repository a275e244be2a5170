// Package verify checks a generated package against the C compiler.
//
// The manifest says what to ask. A C program answers from the real headers, and a
// Go program, linked with a copy of the package, compares those answers with what
// Go does. Nothing that the generator worked out is taken on trust.
package verify

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/manifest"
)

// Options adjust verification. The zero value suits a package for this machine.
type Options struct {
	// Target is one of the package's targets. The default is this machine's if the
	// package has it, and otherwise the package's first.
	Target string

	// IncludeDirs are searched for headers before any other folder.
	IncludeDirs []string

	// CC is the C compiler and its first arguments. The default is $CC or gcc for
	// this machine, and the likes of aarch64-linux-gnu-gcc for another.
	CC []string

	// Exec is put before each probe's name to run it. The default is nothing for
	// this machine, and the likes of qemu-aarch64 for another.
	Exec []string
}

// Package verifies the generated package in dir. An error means that it could not:
// mismatches are in the Result.
func Package(ctx context.Context, dir string, opts Options) (*Result, error) {
	m, err := manifest.Load(dir)
	if err != nil {
		return nil, err
	}
	result, err := verify(ctx, manifest.Package{Manifest: m, Dir: dir}, opts)
	if err != nil {
		return nil, fmt.Errorf("cannot verify %s: %w", dir, err)
	}
	return result, nil
}

func verify(ctx context.Context, pkg manifest.Package, opts Options) (*Result, error) {
	tools, err := findTools(pkg.Manifest, opts)
	if err != nil {
		return nil, err
	}
	decls, err := pkg.For(string(tools.target))
	if err != nil {
		return nil, err
	}
	if pkg.Dir, err = filepath.Abs(pkg.Dir); err != nil {
		return nil, err
	}
	work, err := os.MkdirTemp("", "ucxgen-verify-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()

	result := &Result{Package: pkg.Package, Target: string(tools.target)}
	questions := plan(decls, result)

	var goProbe string
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		defer bug.Catch(&err)
		return askC(groupCtx, tools, pkg, opts.IncludeDirs, questions, filepath.Join(work, "c"))
	})
	group.Go(func() (err error) {
		defer bug.Catch(&err)
		goProbe, err = buildGoProbe(groupCtx, tools, pkg, questions, filepath.Join(work, "go"))
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}

	questions = allowForVersions(questions, result)
	facts, refusals := gatherFacts(questions, result)
	inGo, err := runGoProbe(ctx, tools, goProbe, facts)
	if err != nil {
		return nil, err
	}
	result.Mismatches = slices.Concat(refusals, inGo)
	result.Mismatches = append(result.Mismatches, checkManifest(questions, result.Mismatches)...)
	return result, nil
}
