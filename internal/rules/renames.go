package rules

import (
	"strings"

	"github.com/ucxgen/ucxgen/internal/symbols"
)

// MemberName returns the Go name that a rule gives to a member or parameter of parent.
func (f *Facts) MemberName(parent *symbols.Symbol, member string) Name {
	for _, spelling := range parent.Spellings {
		if name := f.renameOf(spelling + "." + member); name.Go != "" {
			return name
		}
	}
	return Name{}
}

func (f *Facts) renameOf(c string) Name {
	if name, ok := f.Config.Rename[c]; ok {
		return Name{name, f.PackageLine("rename." + c)}
	}
	return Name{}
}

func (a applier) applyRenames() {
	if len(a.Config.Rename) == 0 {
		return
	}
	used := map[Line]bool{}
	all := a.Symbols()
	// An identifier may be a tag as well as something else, which then has first call on it.
	ordinary := map[string]bool{}
	for _, s := range all {
		ordinary[s.C] = true
	}
	variants := map[*symbols.Symbol]bool{}
	for _, f := range a.Functions {
		variants[f.Symbol] = f.Variant
	}
	for _, s := range all {
		for _, spelling := range s.Spellings {
			if strings.Contains(spelling, ".") {
				spelling = "type " + spelling
			}
			if name := a.renameOf(spelling); name.Go != "" && !variants[s] && (spelling == s.C || !ordinary[spelling]) {
				general := a.about(s)
				general.Name, general.Renamed, used[name.At] = name, true, true
			}
		}
	}
	for _, t := range a.Table.Types {
		if t.Class == symbols.ClassRecord && t.Imported == nil && !a.Record(t).Opaque {
			for _, m := range symbols.Members(t.Record()) {
				used[a.MemberName(&t.Symbol, m.Name).At] = true
			}
		}
	}
	for _, c := range sortedKeys(a.Config.Rename) {
		if at := a.renameOf(c).At; !used[at] {
			a.Problems.Unmatched(at, "rename: %q matches no declaration or member", c)
		}
	}
}
