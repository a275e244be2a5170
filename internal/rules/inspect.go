package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Inspect is a fact that leads the checked build to pointers which C's types do
// not show. Its paths are split at their dots.
type Inspect struct {
	Path  []string
	Type  *cdecl.Type // of the elements; nil for C's own
	Count []string    // nil for one element
	When  []Condition
	At    Line
}

// Condition says which value the integer at Path must have.
type Condition struct {
	Path  []string
	Value Number
}

func inspectKey(i int) string { return "inspect." + strconv.Itoa(i) + ".path" }

// firstNames returns the parameters or members with which an entry's paths start.
func firstNames(entry *config.Inspect) []string {
	paths := append(sortedKeys(entry.When), entry.Path)
	if entry.Count != "" {
		paths = append(paths, entry.Count)
	}
	for i, path := range paths {
		paths[i], _, _ = strings.Cut(path, ".")
	}
	return paths
}

func fitsInspect(entry *config.Inspect, has func(name string) bool) bool {
	return !slices.ContainsFunc(firstNames(entry), func(name string) bool { return !has(name) })
}

// readInspects returns the entries for which a function or a record has all the names.
func (a applier) readInspects(entries []*config.Inspect, rule Line, has func(name string) bool) []Inspect {
	var facts []Inspect
	for i, entry := range entries {
		if !fitsInspect(entry, has) {
			continue
		}
		if fact, ok := a.readInspect(entry, rule.With(inspectKey(i))); ok {
			facts = append(facts, fact)
		}
	}
	return facts
}

func (a applier) readInspect(entry *config.Inspect, at Line) (fact Inspect, ok bool) {
	fact = Inspect{Path: strings.Split(entry.Path, "."), At: at}
	fact.When, ok = a.readConditions(at, entry.When)
	if entry.Count != "" {
		fact.Count = strings.Split(entry.Count, ".")
	}
	if entry.Type != "" {
		fact.Type = a.readType(at, entry.Type).Type
	}
	return fact, ok && (entry.Type == "" || fact.Type != nil)
}

func (a applier) readConditions(at Line, when map[string]string) (conditions []Condition, ok bool) {
	for _, path := range sortedKeys(when) {
		value := a.readNumber(at, when[path])
		if value.Int == nil {
			return nil, false
		}
		conditions = append(conditions, Condition{strings.Split(path, "."), value})
	}
	return conditions, true
}

// applyInspectsToRecord returns a func that tells whether the record has a member.
func (a applier) applyInspectsToRecord(rule *config.Record, h hit[*symbols.Type]) func(name string) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(symbols.Members(h.symbol.Record()), func(m symbols.Member) bool { return m.Name == name })
	}
	record := a.aboutRecord(h.symbol)
	record.Inspects = append(record.Inspects, a.readInspects(rule.Inspect, h.at, has)...)
	return has
}

// reportUnmatchedInspects reports the entries that fit none of what their rule matches.
func (a applier) reportUnmatchedInspects(entries []*config.Inspect, rule Line, matched []func(name string) bool) {
	for i, entry := range entries {
		if !slices.ContainsFunc(matched, func(has func(string) bool) bool { return fitsInspect(entry, has) }) {
			a.Problems.Unmatched(rule.With(inspectKey(i)), "inspect: nothing that the rule matches has all of %q", firstNames(entry))
		}
	}
}
