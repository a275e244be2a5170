package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ucxgen/ucxgen/manifest"
)

// stagedPrefix starts the name of a file that is not yet in its place. The go
// command ignores names that start with a dot.
const stagedPrefix = ".ucxgen-staged-"

// Apply carries out plans, whose folders the caller has locked since it made
// them. It writes every new file under another name before it changes any
// folder, so a full disk or a read-only folder costs nothing.
func Apply(plans []*Plan) error {
	run := stagedPrefix + rand.Text() + "-"
	err := apply(plans, run)
	// This also sweeps up after an earlier run that was killed.
	for _, p := range plans {
		err = errors.Join(err, removeStaged(p.Dir))
	}
	return err
}

func apply(plans []*Plan, prefix string) error {
	for _, p := range plans {
		if err := p.stage(prefix); err != nil {
			return err
		}
	}
	for _, p := range plans {
		for _, step := range p.steps(prefix) {
			if err := step(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plan) stage(prefix string) error {
	if err := os.MkdirAll(p.Dir, 0o777); err != nil {
		return err
	}
	for _, name := range p.writes() {
		if err := os.WriteFile(p.path(prefix+name), p.files[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}

// steps returns the atomic changes that finish a staged plan. In this order the
// manifest on disk always lists every generated file, so that wherever a run is
// killed, the next knows what to remove.
func (p *Plan) steps(prefix string) []func() error {
	var steps []func() error
	for _, name := range p.Obsolete {
		steps = append(steps, func() error { return os.Remove(p.path(name)) })
	}
	names := p.writes()
	if i := slices.Index(names, manifest.FileName); i > 0 {
		names[0], names[i] = names[i], names[0]
	}
	for _, name := range names {
		steps = append(steps, func() error { return os.Rename(p.path(prefix+name), p.path(name)) })
	}
	return steps
}

func removeStaged(dir string) error {
	names, err := fs.Glob(os.DirFS(dir), stagedPrefix+"*")
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return err
}
