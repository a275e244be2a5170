package rules

import (
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Record is the facts about a struct or union.
type Record struct {
	Opaque  bool
	Members map[string]Member // by C name
	Masks   []Mask

	Inspects []Inspect
}

// Member is the facts about one member.
type Member struct {
	Retype Retype

	// String is the line that asks for string accessors. With StringIfItFits that
	// was a "*", which passes over a member that cannot have them.
	String         Line
	StringIfItFits bool
}

// Mask is a member whose bits say which others are valid.
type Mask struct {
	Member string
	Enum   *symbols.Type
	Bits   map[string][]string // the exceptions, from a bit's C name to paths of members
	At     Line
}

// Record returns the facts about t.
func (f *Facts) Record(t *symbols.Type) Record {
	if r := f.records[t]; r != nil {
		return *r
	}
	return Record{}
}

func (a applier) aboutRecord(t *symbols.Type) *Record {
	if a.records[t] == nil {
		a.records[t] = &Record{Members: map[string]Member{}}
	}
	return a.records[t]
}

func (a applier) applyRecordRules() {
	records := a.typeIndex("struct or union", symbols.ClassRecord)
	for _, rule := range a.Config.Records {
		hits := records.match(&a.Problems, ruleLine("record", "", &rule.Origin), "match", rule.Match)
		present := map[string]bool{"*": true}
		var matched []func(string) bool
		for _, h := range hits {
			a.applyRecordRule(rule, h)
			matched = append(matched, a.applyInspectsToRecord(rule, h))
			for _, m := range symbols.Members(h.symbol.Record()) {
				present[m.Name] = true
			}
		}
		if len(hits) > 0 {
			a.reportAbsentMembers(rule, hits[0].at, present)
			a.reportIdleInspects(rule.Inspect, hits[0].at, matched)
		}
	}
}

func maskKey(i int) string { return "masks." + strconv.Itoa(i) + ".member" }

func (a applier) applyRecordRule(rule *config.Record, h hit[*symbols.Type]) {
	record := a.aboutRecord(h.symbol)
	record.Opaque = record.Opaque || rule.Opaque
	a.about(&h.symbol.Symbol).note(rule.Doc)

	retypes := map[string]Retype{}
	for _, name := range sortedKeys(rule.Types) {
		retypes[name] = a.readType(h.at.With("types."+name), rule.Types[name])
	}
	for i, mask := range rule.Masks {
		bits := a.readType(h.at.With(maskKey(i)), mask.Enum)
		if retypes[mask.Member] = bits; bits.Type == nil {
			continue
		}
		if enum := a.Table.TypeOf(bits.Type); enum != nil && a.Enum(enum) != nil {
			record.Masks = append(record.Masks, Mask{Member: mask.Member, Enum: enum.Home(), Bits: mask.Bits, At: bits.At})
		} else {
			a.Problems.Refuse(bits.At, "%s is not an enum", mask.Enum)
		}
	}
	for _, m := range symbols.Members(h.symbol.Record()) {
		member := record.Members[m.Name]
		if retype, ok := retypes[m.Name]; ok {
			member.Retype = retype
		}
		if slices.Contains(rule.Strings, m.Name) {
			member.String, member.StringIfItFits = h.at.With("strings."+m.Name), false
		} else if slices.Contains(rule.Strings, "*") && symbols.HoldsChars(m.Type) {
			member.String, member.StringIfItFits = h.at.With("strings.*"), true
		}
		record.Members[m.Name] = member
	}
}

// reportAbsentMembers reports the members that a rule names and none of its records has.
func (a applier) reportAbsentMembers(rule *config.Record, at Line, present map[string]bool) {
	check := func(key, list, member string) {
		if !present[member] {
			a.Problems.Unmatched(at.With(key), "%s: no matching record has a member %q", list, member)
		}
	}
	for _, name := range sortedKeys(rule.Types) {
		check("types."+name, "types", name)
	}
	for _, name := range rule.Strings {
		check("strings."+name, "strings", name)
	}
	for i, mask := range rule.Masks {
		check(maskKey(i), "masks", mask.Member)
	}
}
