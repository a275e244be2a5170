package rules

import (
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Choice is what select, exclude and extra say about a symbol.
type Choice uint8

// The choices. A type that is not Wanted is still bound if something needs it,
// and an enum then brings those of its constants that are not Excluded.
const (
	Wanted Choice = iota
	Excluded
	InExcludedEnum
	NotSelected
	OfAnotherLibrary
)

func (a applier) applySelection() {
	all := a.Symbols()
	var named index[*symbols.Symbol]
	if cfg := a.Config; len(cfg.Select)+len(cfg.Exclude)+len(cfg.Extra) > 0 {
		named = newIndex("declaration", all, func(s *symbols.Symbol) bool { return s.C != "" })
	}
	matching := func(key string, patterns config.Patterns) map[*symbols.Symbol]Line {
		set := map[*symbols.Symbol]Line{}
		for _, pattern := range patterns {
			for _, h := range named.match(&a.Problems, a.PackageLine(key+"."+pattern), key, config.Patterns{pattern}) {
				set[h.symbol] = h.at
			}
		}
		return set
	}
	selected, excluded, extra := matching("select", a.Config.Select), matching("exclude", a.Config.Exclude), matching("extra", a.Config.Extra)
	for _, s := range all {
		switch {
		case excluded[s].IsSet():
			a.about(s).Choice, a.about(s).ExcludedAt = Excluded, excluded[s]
		case extra[s].IsSet():
		case !s.Own():
			a.about(s).Choice = OfAnotherLibrary
		case len(a.Config.Select) > 0 && !selected[s].IsSet():
			a.about(s).Choice = NotSelected
		}
	}
	for c, enum := range a.enumOf {
		if excluded[&enum.Symbol].IsSet() && a.Of(&c.Symbol).Choice == Wanted {
			a.about(&c.Symbol).Choice, a.about(&c.Symbol).ExcludedAt = InExcludedEnum, excluded[&enum.Symbol]
		}
	}
	for _, s := range all {
		if s.Sentinel != nil && !excluded[s].IsSet() {
			a.about(s).Choice = a.Of(&s.Sentinel.Symbol).Choice
		}
	}
	for _, t := range a.Table.Types {
		// What needs an excluded record gets its size and nothing more.
		if t.Class == symbols.ClassRecord && excluded[&t.Symbol].IsSet() {
			a.aboutRecord(t).Opaque = true
		}
	}
}
