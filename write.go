package ucxgen

import (
	"errors"
	"os"

	"github.com/ucxgen/ucxgen/internal/output"
	"github.com/ucxgen/ucxgen/manifest"
)

// Update says how a package's folder differs, or differed, from the package.
// Its lists hold base names, sorted.
type Update struct {
	Package *Package

	Missing  []string // generated, and not in the folder
	Outdated []string // in the folder with other content
	Obsolete []string // written by an earlier run, and no longer generated

	// CRLF holds those of Outdated that differ only in having CRLF line ends.
	CRLF []string

	// Unlisted files are marked as generated, but the manifest is missing or
	// damaged and they may be someone's copies. They are left alone.
	Unlisted []string

	// Previous is the folder's manifest, if that is outdated and can be read.
	Previous *manifest.Manifest
}

// Stale reports whether the folder differs, or differed, at all.
func (u Update) Stale() bool { return len(u.Missing)+len(u.Outdated)+len(u.Obsolete) > 0 }

// Check returns what [Result.Write] would do for each package, and writes nothing.
func (r *Result) Check() ([]Update, error) {
	return r.update(func([]*output.Plan) error { return nil })
}

// Write brings each package's folder up to date, and returns what that took.
//
// It replaces each file at one stroke, and leaves alone those that are up to
// date. It overwrites or removes only what ucxgen wrote: if another file is in
// the way or belongs to another package, or a newer ucxgen wrote the folder, it
// fails and changes nothing. Runs that share a folder take turns.
func (r *Result) Write() ([]Update, error) {
	// Only a folder that exists can be locked, and a refused run must make none.
	if _, err := r.Check(); err != nil {
		return nil, err
	}
	for _, p := range r.Packages {
		if err := os.MkdirAll(p.Dir, 0o777); err != nil {
			return nil, err
		}
	}
	return r.update(output.Apply)
}

// update makes the plans and hands them to apply, with other runs kept out.
func (r *Result) update(apply func([]*output.Plan) error) ([]Update, error) {
	var dirs []string
	for _, p := range r.Packages {
		dirs = append(dirs, p.Dir)
	}
	var updates []Update
	err := output.WithLock(dirs, func() (err error) {
		var plans []*output.Plan
		if plans, updates, err = r.plan(); err != nil {
			return err
		}
		return apply(plans)
	})
	if err != nil {
		return nil, err
	}
	return updates, nil
}

func (r *Result) plan() ([]*output.Plan, []Update, error) {
	var (
		plans   []*output.Plan
		updates []Update
		errs    []error
	)
	for _, p := range r.Packages {
		plan, err := output.NewPlan(p.Dir, p.Files)
		if err == nil && p.Manifest != nil {
			err = plan.CheckNeighbours(p.Name, p.Manifest.Targets)
		}
		if err != nil {
			errs = append(errs, err)
			continue
		}
		plans = append(plans, plan)
		updates = append(updates, Update{
			Package: p, Missing: plan.Missing, Outdated: plan.Outdated, Obsolete: plan.Obsolete,
			CRLF: plan.CRLF, Unlisted: plan.Unlisted, Previous: plan.Previous,
		})
	}
	if len(errs) > 0 {
		return nil, nil, errors.Join(errs...)
	}
	return plans, updates, nil
}
