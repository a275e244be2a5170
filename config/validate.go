package config

import (
	"cmp"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

var (
	definePattern = regexp.MustCompile(`^[A-Za-z_]\w*(=[^\n]*)?$`)
	wordPattern   = regexp.MustCompile(`^\w+$`)
)

// ignoredPackage is a package name whose files the go command passes over.
const ignoredPackage = "documentation"

// maxCallbackSlots is as many as an arm64 trampoline can number in one instruction.
const maxCallbackSlots = 1 << 16

// checker finds the mistakes in one table that need no header to see.
type checker struct {
	*problems
	origin Origin
}

func (c checker) reportf(key, format string, args ...any) {
	c.addf(c.origin.At(key), format, args...)
}

// validate checks c, whose top-level keys are at top.
func (c *Config) validate(top Origin) problems {
	var found problems
	check := checker{&found, top}
	if c.Format > Format {
		return problems{newerFormat(top, c.Format)}
	}
	if c.Format < 0 {
		check.reportf("format", "format must be %d", Format)
	}
	for _, target := range c.Targets {
		if _, err := cdecl.ParseTarget(target); err != nil {
			check.reportf("targets."+target, "%v", err)
		}
	}
	check.docs(c.Docs)
	check.defines(c.Defines)
	check.noEmpty("include_dirs", c.IncludeDirs)
	for _, name := range c.Profiles {
		check.profile("profiles."+name, name)
	}

	names := slices.Clone(c.Profiles)
	for _, p := range c.Packages {
		name := cmp.Or(p.Name, p.Profile)
		if name != "" && slices.Contains(names, name) {
			found.addf(p.Origin.At("name"), "package %s is listed twice, in profiles or as a [[package]]", name)
		}
		names = append(names, name)
		p.validate(&found)
	}
	return found
}

func (p *Package) validate(found *problems) {
	check := checker{found, p.Origin}
	if p.Profile != "" {
		check.profile("profile", p.Profile)
	} else {
		check.require("a package needs a name or a profile", p.Name != "")
		check.require("a package needs headers or a profile", len(p.Headers) > 0)
	}
	if p.Headers != nil && len(p.Headers) == 0 && p.Profile != "" {
		check.reportf("headers", "headers is empty: leave it out to use the profile's")
	}
	if p.Name != "" && (!isGoName(p.Name) || p.Name == "C" || p.Name == ignoredPackage) {
		check.reportf("name", "%q is not a valid name for a Go package", p.Name)
	}
	if filepath.IsAbs(p.Dir) {
		check.reportf("dir", "dir must be relative to out")
	}
	if p.CallbackSlots < 0 || p.CallbackSlots > maxCallbackSlots {
		check.reportf("callback_slots", "callback_slots must be from 1 to %d", maxCallbackSlots)
	}
	if w := p.WithoutCgo; w != "" && w != WithoutCgoUnavailable && w != WithoutCgoPurego {
		check.reportf("without_cgo", "without_cgo must be %q or %q, not %q", WithoutCgoUnavailable, WithoutCgoPurego, w)
	}
	check.docs(p.Docs)
	check.defines(p.Defines)
	for key, list := range map[string][]string{
		"headers": p.Headers, "optional_headers": p.OptionalHeaders, "ignore_headers": p.IgnoreHeaders, "scope": p.Scope,
		"include_dirs": p.IncludeDirs, "pkg_config": p.PkgConfig, "ldflags": p.LDFlags,
		"search_dirs": p.SearchDirs, "load": p.Load, "imports": p.Imports,
	} {
		check.noEmpty(key, list)
	}
	for _, word := range p.Words {
		if !wordPattern.MatchString(word) {
			check.reportf("words."+word, "word %q cannot be part of a Go name", word)
		}
	}
	check.patterns("select", p.Select)
	check.patterns("exclude", p.Exclude)
	check.patterns("extra", p.Extra)
	for _, pattern := range p.Exclude {
		if slices.Contains(p.Select, pattern) {
			check.reportf("exclude."+pattern, "%q is both selected and excluded", pattern)
		}
	}
	check.goNames("rename", p.Rename)
	p.validateRules(found)
}

func (c checker) require(message string, ok bool) {
	if !ok {
		c.addf(c.origin.Pos, "%s", message)
	}
}

func (c checker) profile(key, name string) {
	if err := checkProfileName(name); err != nil {
		c.reportf(key, "%v", err)
	}
}

func (c checker) docs(docs Docs) {
	if docs != "" && docs != DocsFull && docs != DocsNames {
		c.reportf("docs", "docs must be %q or %q, not %q", DocsFull, DocsNames, docs)
	}
}

func (c checker) defines(defines []string) {
	for _, define := range defines {
		if !definePattern.MatchString(define) {
			c.reportf("defines."+define, "define %q must be NAME or NAME=VALUE", define)
		}
	}
}

func (c checker) noEmpty(key string, list []string) {
	if slices.Contains(list, "") {
		c.reportf(key+".", "%s holds an empty string", key)
	}
}

func (c checker) patterns(key string, patterns Patterns) {
	for _, pattern := range patterns {
		if !isValidPattern(pattern) {
			c.reportf(key+"."+pattern, "%q is not a valid pattern", pattern)
		}
	}
}

func (c checker) goName(key, name string) {
	if !isGoName(name) {
		c.reportf(key, "%q is not a valid Go name", name)
	}
}

func (c checker) goNames(key string, names map[string]string) {
	for cName, goName := range names {
		c.goName(key+"."+cName, goName)
	}
}

func isGoName(name string) bool { return token.IsIdentifier(name) && name != "_" }

func defineName(define string) string {
	name, _, _ := strings.Cut(define, "=")
	return name
}
