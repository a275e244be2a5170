package rules

import (
	"slices"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Alternatives are those constants of a set of flags of which a value holds just one.
type Alternatives struct {
	Constants []*symbols.Constant
	At        Line
}

// applyChoice adds a rule's choice to an enum, in place of any that shares a constant with it.
func (a applier) applyChoice(rule *config.Enum, h hit[*symbols.Type]) {
	if len(rule.Choice) == 0 {
		return
	}
	enum, choice := a.enums[h.symbol], Alternatives{At: h.at.With("choice")}
	own := newIndex("constant of "+h.symbol.C, enum.Constants, func(*symbols.Constant) bool { return true })
	for _, member := range own.match(&a.Problems, h.at, "choice", rule.Choice) {
		choice.Constants = append(choice.Constants, member.symbol)
		enum.Choices = slices.DeleteFunc(enum.Choices, func(earlier Alternatives) bool { return slices.Contains(earlier.Constants, member.symbol) })
	}
	if len(choice.Constants) > 0 {
		enum.Choices = append(enum.Choices, choice)
		a.about(&h.symbol.Symbol).say("choice", choice.At)
	}
}
