package naming

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Claim asks for a name within a Scope.
type Claim struct {
	Want string
	C    string // the C identifier

	// Rank orders claims to one name: the lowest gets it. The others add their
	// Suffix, which says what kind of thing they are.
	Rank   int
	Suffix string

	Name string // set by Settle
}

// Scope is the set of names taken in a package, a struct or a function.
type Scope map[string]bool

// NewScope returns a Scope in which the reserved names are taken.
func NewScope(reserved ...string) Scope {
	s := Scope{}
	for _, name := range reserved {
		s[name] = true
	}
	return s
}

// Settle gives every claim a name. The outcome does not depend on their order.
//
// A claim that loses to one of another kind adds its Suffix. One that loses to
// its own kind, as maxHops does to max_hops, is called X_ and its C name.
func (s Scope) Settle(claims []*Claim) {
	winners := make(map[string]*Claim, len(claims))
	for _, c := range claims {
		if rival := winners[c.Want]; !s[c.Want] && (rival == nil || compareClaims(c, rival) < 0) {
			winners[c.Want] = c
		}
	}
	var losers []*Claim
	for _, c := range claims {
		if winners[c.Want] == c {
			c.Name = s.Take(c.Want)
		} else {
			losers = append(losers, c)
		}
	}
	slices.SortStableFunc(losers, compareClaims)
	for _, c := range losers {
		if winner := winners[c.Want]; (winner == nil || winner.Suffix != c.Suffix) && !s[c.Want+c.Suffix] {
			c.Name = s.Take(c.Want + c.Suffix)
		} else {
			c.Name = s.Take("X_" + strings.Map(underscoreSeparators, c.C))
		}
	}
}

// Take takes want, with as many underscores after it as make it free.
func (s Scope) Take(want string) string {
	for s[want] {
		want += "_"
	}
	s[want] = true
	return want
}

func compareClaims(a, b *Claim) int {
	return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(oddness(a.C), oddness(b.C)),
		cmp.Compare(len(a.C), len(b.C)), cmp.Compare(b.C, a.C))
}

// oddness is 0 for a name in plain snake case, upper or lower.
func oddness(c string) int {
	n := 2 * (len(c) - len(strings.Trim(c, "_")))
	if strings.ContainsFunc(c, unicode.IsUpper) && strings.ContainsFunc(c, unicode.IsLower) {
		n++
	}
	return n
}

func underscoreSeparators(r rune) rune {
	if isSeparator(r) {
		return '_'
	}
	return r
}
