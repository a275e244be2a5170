package lower

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
)

// ruleKey is one thing that a rule says, such as "out.result".
type ruleKey struct {
	origin *config.Origin
	key    string
}

func (k ruleKey) pos() diag.Pos { return k.origin.At(k.key) }

// ledger keeps track of which rules took effect, so that none fails in silence.
type ledger struct {
	expected []expectation
	used     map[ruleKey]bool
	reported map[string]bool
}

type expectation struct {
	ruleKey
	complaint string
}

// expect makes it a fault, with the given message, if k is never used.
func (l *lowering) expect(k ruleKey, format string, args ...any) {
	l.expected = append(l.expected, expectation{k, fmt.Sprintf(format, args...)})
}

// fromProfile reports whether k was written in a profile rather than by the user.
func (l *lowering) fromProfile(k ruleKey) bool {
	if k.origin == &l.Config.Origin { // holds the keys of both
		_, written := k.origin.Keys[k.key]
		return !written
	}
	return k.origin.Profile
}

// complain reports a rule that cannot apply. In a profile that is only a warning:
// the user cannot mend it, and the declaration is still bound as C has it.
func (l *lowering) complain(k ruleKey, format string, args ...any) {
	fault := diag.Errorf(k.pos(), format, args...)
	switch {
	case l.reported[fault.Error()]:
	case l.fromProfile(k):
		l.out.Warnings = append(l.out.Warnings, fault)
	default:
		l.errs = append(l.errs, fault)
	}
	l.reported[fault.Error()] = true
}

// missing reports a rule that names something that these headers lack.
func (l *lowering) missing(k ruleKey, format string, args ...any) {
	if l.fromProfile(k) {
		l.out.Idle = append(l.out.Idle, diag.Errorf(k.pos(), format, args...))
		return
	}
	l.complain(k, format, args...)
}

func (l *lowering) reportIdleRules() {
	for _, e := range l.expected {
		if !l.used[e.ruleKey] {
			l.missing(e.ruleKey, "%s", e.complaint)
		}
	}
}

type declaration interface {
	comparable
	base() *entry
}

// index finds declarations by pattern.
type index[D declaration] struct {
	what   string
	all    []D
	byName map[string][]D
}

func newIndex[D declaration](what string, decls []D, keep func(D) bool) index[D] {
	x := index[D]{what: what, byName: make(map[string][]D, len(decls))}
	for _, d := range decls {
		if keep(d) {
			x.all = append(x.all, d)
			for _, spelling := range d.base().spellings {
				x.byName[spelling] = append(x.byName[spelling], d)
			}
		}
	}
	return x
}

// match returns what the patterns under key match, and reports each that matches nothing.
func (x index[D]) match(l *lowering, origin *config.Origin, key string, patterns config.Patterns) []D {
	var found []D
	seen := map[D]bool{}
	for i, pattern := range patterns {
		hits := x.byName[pattern]
		if strings.ContainsAny(pattern, "*?[") {
			hits = slices.DeleteFunc(slices.Clone(x.all), func(d D) bool {
				return !slices.ContainsFunc(d.base().spellings, patterns[i:i+1].Match)
			})
		}
		if len(hits) == 0 {
			l.missing(ruleKey{origin, key + "." + pattern}, "%s: %q matches no %s", key, pattern, x.what)
		}
		for _, d := range hits {
			if !seen[d] {
				seen[d] = true
				found = append(found, d)
			}
		}
	}
	return found
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
