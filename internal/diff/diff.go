// Package diff says what changed between two generations of a package, by
// comparing their manifests.
package diff

import (
	"cmp"
	"slices"

	"github.com/ucxgen/ucxgen/manifest"
)

// Report lists changes, with the breaking ones first.
type Report struct {
	Changes []Change
}

// Change is one difference in a package, a declaration or a member.
type Change struct {
	Package  string `json:"package"`
	Action   Action `json:"change"`
	Breaking bool   `json:"breaking"`

	// Kind is a manifest.Kind, or "member", "method", "helper", "package" or "target".
	Kind string `json:"kind"`

	// C and Go are the names after the change, or before a removal. A member is
	// record.member in both. Go is empty for a declaration that is not bound.
	C  string `json:"c,omitempty"`
	Go string `json:"go,omitempty"`

	// What names the property whose Old and New values these are.
	What string `json:"what,omitempty"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`

	// Targets is set if the change is on only some of the targets.
	Targets []string `json:"targets,omitempty"`
}

// Action is the sort of a change.
type Action string

// The actions.
const (
	Removed    Action = "removed"
	Renamed    Action = "renamed"
	Resized    Action = "resized"
	Moved      Action = "moved"
	Revalued   Action = "revalued"
	Retyped    Action = "retyped"
	Deprecated Action = "deprecated"
	Added      Action = "added"
	Changed    Action = "changed" // anything else
)

// actions is the order in which a summary counts them.
var actions = []Action{Removed, Renamed, Resized, Moved, Revalued, Retyped, Deprecated, Added, Changed}

// Compare returns the changes from one manifest of a package to another.
func Compare(before, after *manifest.Manifest) *Report {
	return newReport(comparePackage(before, after))
}

// ComparePackages returns the changes from one set of packages to another. It
// pairs them by name, unless there is only one on each side.
func ComparePackages(before, after []*manifest.Manifest) *Report {
	if len(before) == 1 && len(after) == 1 {
		return Compare(before[0], after[0])
	}
	var changes []Change
	for _, p := range pairUp(before, after, func(m *manifest.Manifest) []string { return []string{m.Package} }) {
		switch {
		case p.after == nil:
			changes = append(changes, packageChange(p.before, Removed))
		case p.before == nil:
			changes = append(changes, packageChange(p.after, Added))
		default:
			changes = append(changes, comparePackage(p.before, p.after)...)
		}
	}
	return newReport(changes)
}

func newReport(changes []Change) *Report {
	rank := func(c Change) int {
		if c.Breaking {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Package, b.Package))
	})
	return &Report{Changes: changes}
}

// Breaking returns how many of the changes can break a program that uses the
// package, when it is built or when it runs.
func (r *Report) Breaking() int {
	n := 0
	for _, c := range r.Changes {
		if c.Breaking {
			n++
		}
	}
	return n
}

func packageChange(m *manifest.Manifest, action Action) Change {
	return Change{Package: m.Package, Action: action, Breaking: action == Removed, Kind: "package", Go: m.Package}
}

func comparePackage(before, after *manifest.Manifest) []Change {
	var changes []Change
	if before.Package != after.Package {
		changes = append(changes, Change{
			Action: Renamed, Breaking: true, Kind: "package", Go: after.Package,
			What: "Go name", Old: before.Package, New: after.Package,
		})
	}
	var common []string
	for _, target := range before.Targets {
		if slices.Contains(after.Targets, target) {
			common = append(common, target)
		} else {
			changes = append(changes, Change{Action: Removed, Breaking: true, Kind: "target", Go: target})
		}
	}
	for _, target := range after.Targets {
		if !slices.Contains(common, target) {
			changes = append(changes, Change{Action: Added, Kind: "target", Go: target})
		}
	}
	if len(common) == 0 {
		common = []string{""} // the first target of each
	}
	changes = append(changes, compareTargets(before, after, common)...)
	if before.Helpers != nil { // the first release listed none, so all would seem new
		changes = append(changes, compareExtras("helper", "", before.Helpers, after.Helpers)...)
	}
	for i := range changes {
		changes[i].Package = after.Package
	}
	return changes
}

// compareTargets lists each change once, however many of the targets have it.
func compareTargets(before, after *manifest.Manifest, targets []string) []Change {
	var changes []Change
	index := map[[7]string]int{}
	for _, target := range targets {
		// For fails only on a target that the manifest lacks.
		beforeDecls, _ := before.For(target)
		afterDecls, _ := after.For(target)
		for _, c := range compareDecls(beforeDecls, afterDecls) {
			key := [...]string{string(c.Action), c.Kind, c.C, c.Go, c.What, c.Old, c.New}
			i, seen := index[key]
			if !seen {
				i = len(changes)
				index[key] = i
				changes = append(changes, c)
			}
			if !slices.Contains(changes[i].Targets, target) {
				changes[i].Targets = append(changes[i].Targets, target)
			}
		}
	}
	for i := range changes {
		if len(changes[i].Targets) == len(targets) {
			changes[i].Targets = nil
		}
	}
	return changes
}
