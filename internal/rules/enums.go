package rules

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Enum is the facts about a C enum, or about an integer type that a rule makes one.
type Enum struct {
	Constants []*symbols.Constant
	Flags     *bool // nil if no rule says
	Choices   []Alternatives
	Status    *Status // nil unless it is an error type
}

// Enum returns the facts about t, or nil if t is no enum.
func (f *Facts) Enum(t *symbols.Type) *Enum { return f.enums[t.Home()] }

// EnumOf returns the enum that holds c, or nil.
func (f *Facts) EnumOf(c *symbols.Constant) *symbols.Type { return f.enumOf[c] }

// listEnums starts each enum with the constants that C gives it.
func (a applier) listEnums() {
	for _, t := range a.Table.Types {
		if t.Class == symbols.ClassEnum && t.Imported == nil {
			a.enums[t] = &Enum{Constants: slices.Clone(t.Enumerators)}
		}
	}
	for _, c := range a.Table.Constants {
		if c.Enum != nil {
			a.enumOf[c] = c.Enum
		}
	}
}

// asEnum makes an enum of t, if it is not one yet.
func (a applier) asEnum(t *symbols.Type) *Enum {
	if a.enums[t] == nil {
		a.enums[t] = &Enum{}
	}
	return a.enums[t]
}

func (a applier) join(c *symbols.Constant, enum *symbols.Type) {
	a.enumOf[c] = enum
	a.enums[enum].Constants = append(a.enums[enum].Constants, c)
}

func (a applier) integerConstants() index[*symbols.Constant] {
	return newIndex("constant", a.Table.Constants, func(c *symbols.Constant) bool { return c.Value.Kind == cdecl.ValueInt && c.Unusable == "" })
}

func (a applier) applyEnumRules() {
	if len(a.Config.Enums) == 0 {
		return
	}
	enums, constants := a.typeIndex("enum or integer typedef", symbols.ClassEnum, symbols.ClassDefined), a.integerConstants()
	for _, rule := range a.Config.Enums {
		line := ruleLine("enum", rule.Name, &rule.Origin)
		hits := enums.match(&a.Problems, line, "match", rule.Match)
		joining := constants.match(&a.Problems, line, "constants", rule.Constants)
		if rule.Name != "" && len(joining) > 0 {
			hits = append(hits, a.enumCalled(line, rule.Name))
		}
		for _, h := range hits {
			a.applyEnumRule(rule, h, joining)
		}
	}
}

// enumCalled returns the type that an earlier rule made with this name, or else a new one.
func (a applier) enumCalled(rule Line, name string) hit[*symbols.Type] {
	if c := a.Table.Named(name); c != nil {
		if t := a.Table.TypeOf(c); t != nil && t.Source == nil {
			return hit[*symbols.Type]{t, rule.With("name")}
		}
	}
	return a.makeType(rule, name, symbols.ClassEnum)
}

func (a applier) applyEnumRule(rule *config.Enum, h hit[*symbols.Type], joining []hit[*symbols.Constant]) {
	t := h.symbol
	if !isInteger(t) {
		a.Problems.Refuse(h.at.With("match"), "%s is not an integer type", t.C)
		return
	}
	enum, general := a.asEnum(t), a.about(&t.Symbol)
	general.note(rule.Doc)
	if rule.Flags != nil {
		enum.Flags = rule.Flags
		general.say("flags", h.at.With("flags"))
	}
	for _, member := range joining {
		c, at := member.symbol, h.at.With(member.at.Key)
		// A constant can leave an enum that an earlier rule made, but not one of C's.
		if earlier := a.enumOf[c]; earlier != nil && earlier.Source == nil && earlier != t {
			a.enums[earlier].Constants = slices.DeleteFunc(a.enums[earlier].Constants, func(other *symbols.Constant) bool { return other == c })
			a.enumOf[c], a.about(&c.Symbol).Said = nil, nil
		}
		if holder := a.enumOf[c]; holder == nil {
			a.join(c, t)
			a.about(&c.Symbol).say("member of "+t.C, at)
		} else if holder != t && slices.Contains(rule.Constants, c.C) {
			a.Problems.Refuse(at.With("constants."+c.C), "%s already belongs to %s", c.C, holder.C)
		}
	}
	a.applyChoice(rule, h)
}

// isInteger reports whether t can be an enum in Go.
func isInteger(t *symbols.Type) bool {
	return t.CType.Integer() != nil && t.Class != symbols.ClassHandle
}
