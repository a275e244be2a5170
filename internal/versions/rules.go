package versions

import (
	"maps"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
	"github.com/ucxgen/ucxgen/manifest"
)

// KeepOldTypes returns cfg without the types that only the newest version has,
// where a rule would give one to something that the oldest has too. It adds the
// rules that it copies to signatures.
func (s *Span) KeepOldTypes(cfg *config.Package, signatures map[*config.Function]rules.Signature) *config.Package {
	x, kept := newIndex(s.Unit), *cfg
	isOld := func(d *cdecl.Decl) bool { return s.Of(d).Only != manifest.Newest }
	isNewType := func(text string) bool {
		name := strings.TrimRight(text, "* ")
		if td := x.typedefs[name]; td != nil {
			return !isOld(&td.Decl)
		}
		for d, names := range x.names {
			if slices.Contains(names, name) {
				return !isOld(d)
			}
		}
		return false
	}
	without := func(types map[string]string, isOldPlace func(string) bool) map[string]string {
		types = maps.Clone(types)
		maps.DeleteFunc(types, func(place, text string) bool { return isNewType(text) && isOldPlace(place) })
		return types
	}

	kept.Functions, kept.Records = nil, nil
	for _, rule := range cfg.Functions {
		copied := *rule
		copied.Types = without(rule.Types, func(string) bool {
			return slices.ContainsFunc(s.Unit.Functions, func(f *cdecl.Function) bool { return isOld(&f.Decl) && rule.Match.Match(f.Name) })
		})
		kept.Functions, signatures[&copied] = append(kept.Functions, &copied), signatures[rule]
	}
	for _, rule := range cfg.Records {
		copied := *rule
		copied.Types = without(rule.Types, func(member string) bool {
			return slices.ContainsFunc(s.Unit.Records, func(r *cdecl.Record) bool {
				return isOld(&r.Decl) && slices.ContainsFunc(x.names[&r.Decl], rule.Match.Match) &&
					slices.ContainsFunc(symbols.Members(r), func(m symbols.Member) bool { return m.Name == member && isOld(&m.Decl) })
			})
		})
		kept.Records = append(kept.Records, &copied)
	}
	return &kept
}
