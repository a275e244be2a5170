package config

import (
	"cmp"
	"slices"
)

// Versions makes one package that builds against a range of its library's
// versions. Each list holds the folders of one version's headers. Like
// SearchDirs, they may use environment variables and never reach the output.
type Versions struct {
	Origin Origin `toml:"-"`

	Oldest []string `toml:"oldest"`
	Newest []string `toml:"newest"`
}

// Promises is what a library says about how its versions differ. It counts only
// with Versions. A package also has the patterns of those that it imports.
type Promises struct {
	Origin Origin `toml:"-"`

	// Grows matches the records that may gain members at their end.
	Grows Patterns `toml:"grows"`

	// Reserved matches, as record.member, room that later versions may put to use.
	Reserved Patterns `toml:"reserved"`

	// Unstable matches the records, functions and variables that may change in any
	// way. They are bound as the oldest version has them, and are unavailable on
	// a version that has them otherwise.
	Unstable Patterns `toml:"unstable"`

	// VersionMacros are the major and the minor version of the headers.
	// VersionHeader defines them, if the package's own headers do not.
	VersionMacros []string `toml:"version_macros"`
	VersionHeader string   `toml:"version_header"`

	// VersionFunction stores the major and the minor version of the running
	// library through its first two parameters, which point to ints. It may have a
	// third. VersionFile is for a library without one: it starts the name of the
	// library's file, whose last two numbers are the version.
	VersionFunction string `toml:"version_function"`
	VersionFile     string `toml:"version_file"`
}

func (v *Versions) validate(check checker) {
	check.require("versions needs oldest and newest", len(v.Oldest) > 0 && len(v.Newest) > 0)
	check.noEmpty("oldest", v.Oldest)
	check.noEmpty("newest", v.Newest)
}

func (p *Promises) validate(check checker) {
	check.patterns("grows", p.Grows)
	check.patterns("reserved", p.Reserved)
	check.patterns("unstable", p.Unstable)
	if p.VersionMacros != nil && len(p.VersionMacros) != 2 {
		check.reportf("version_macros", "version_macros needs two names: the major version and the minor")
	}
	if p.VersionFunction != "" && !identifierPattern.MatchString(p.VersionFunction) {
		check.reportf("version_function", "%q is not a valid name for a C function", p.VersionFunction)
	}
	if p.VersionFunction != "" && p.VersionFile != "" {
		check.reportf("version_file", "version_file is for a library that has no version_function")
	}
}

func extendPromises(profile, user *Promises) *Promises {
	if profile == nil || user == nil {
		return cmp.Or(user, profile)
	}
	return &Promises{
		Origin:          user.Origin,
		Grows:           slices.Concat(profile.Grows, user.Grows),
		Reserved:        slices.Concat(profile.Reserved, user.Reserved),
		Unstable:        slices.Concat(profile.Unstable, user.Unstable),
		VersionMacros:   replace(profile.VersionMacros, user.VersionMacros),
		VersionHeader:   cmp.Or(user.VersionHeader, profile.VersionHeader),
		VersionFunction: cmp.Or(user.VersionFunction, profile.VersionFunction),
		VersionFile:     cmp.Or(user.VersionFile, profile.VersionFile),
	}
}

// spreadVersions gives an importer's range to the profiles that only imports
// brought in, which come after the written packages among the known ones.
func (r *resolver) spreadVersions(written int) {
	for _, p := range slices.Backward(r.ordered) {
		if p.Versions == nil {
			continue
		}
		for i, imported := range r.known {
			switch {
			case imported.Versions != nil || !slices.Contains(p.Imports, imported.Name):
			case i >= written:
				imported.Versions = p.Versions
			default:
				r.problems.addf(p.Versions.Origin.Pos, "package %s imports %s, which needs versions too", p.Name, imported.Name)
			}
		}
	}
}
