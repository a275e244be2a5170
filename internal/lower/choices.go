package lower

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
)

// planChoices finds the bits that each of an enum's choices takes up.
func (p planner) planChoices(t *Type) {
	width := uint(8 * t.Named.Underlying.Bytes)
	var taken uint64
	for _, facts := range p.Facts.Enum(t.Origin).Choices {
		var choice gobind.Choice
		var names []string
		for _, c := range facts.Constants {
			value := BitPattern(c.Value.Int) << (64 - width) >> (64 - width)
			choice.Mask, names = choice.Mask|value, append(names, c.C)
			if !slices.Contains(choice.Values, value) {
				choice.Values = append(choice.Values, value)
			}
		}
		switch {
		case !t.Flags:
			p.refuse(facts.At, "%s is not a set of flags, so it has no choices: add flags = true", t.C)
		case len(choice.Values) < 2:
			p.refuse(facts.At, "a choice of %s needs two values or more", t.C)
		case choice.Mask&taken != 0:
			p.refuse(facts.At, "two choices of %s share bits", t.C)
		default:
			taken |= choice.Mask
			t.Named.Enum.Choices = append(t.Named.Enum.Choices, choice)
			t.Notes = append(t.Notes, "A value holds just one of "+strings.Join(names, ", ")+
				". Its methods take that choice as a whole, and With replaces it with any other but zero.")
		}
	}
}
