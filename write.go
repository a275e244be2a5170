package ucxgen

import (
	"errors"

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

	// Previous is the folder's manifest, if that is outdated and can be read.
	Previous *manifest.Manifest
}

// Stale reports whether the folder differs, or differed, at all.
func (u Update) Stale() bool { return len(u.Missing)+len(u.Outdated)+len(u.Obsolete) > 0 }

// Check returns what [Result.Write] would do for each package, and writes nothing.
func (r *Result) Check() ([]Update, error) {
	_, updates, err := r.plan()
	return updates, err
}

// Write brings each package's folder up to date, and returns what that took.
//
// It replaces each file at one stroke, and leaves alone those that are up to
// date. It overwrites or removes only what ucxgen wrote: if another file is in
// the way, or a newer ucxgen wrote the folder, it fails and changes nothing.
func (r *Result) Write() ([]Update, error) {
	plans, updates, err := r.plan()
	if err != nil {
		return nil, err
	}
	if err := output.Apply(plans); err != nil {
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
		if err != nil {
			errs = append(errs, err)
			continue
		}
		plans = append(plans, plan)
		updates = append(updates, Update{p, plan.Missing, plan.Outdated, plan.Obsolete, plan.Previous})
	}
	if len(errs) > 0 {
		return nil, nil, errors.Join(errs...)
	}
	return plans, updates, nil
}
