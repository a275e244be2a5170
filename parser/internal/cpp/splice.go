package cpp

import (
	"strings"

	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// Headers often define each constant from the one before, as in
// #define B (A + 1). Probing such a chain takes cc cubic time, so where a macro
// only puts other macros side by side we splice their expansions instead.

// plan says how a listed macro gets its Expansion.
type plan uint8

const (
	unlisted plan = iota
	undecided
	deciding
	cyclic // probed, and not to be spliced into another
	probed
	spliced
	finished // spliced already
)

// choosePlan settles m.plan. A macro on a cycle is left to cc, since what it
// expands to depends on where the cycle was entered.
func (p *preprocessor) choosePlan(m *Macro) plan {
	if m.plan != undecided {
		return m.plan
	}
	m.plan = deciding
	chosen, file := spliced, m.Name.File
	if m.FunctionLike {
		chosen = probed
	}
	for i := m.body.from; i < m.body.to && chosen != cyclic && !m.FunctionLike; i++ {
		switch text, kind := file.Text(i), file.Kind(i); {
		case kind == scan.Number, kind == scan.Punct && text != "##":
		case kind != scan.Ident, rename(text) != text, strings.HasPrefix(text, "__STDC"):
			chosen = probed
		case p.macros[text] != nil:
			inner := p.macros[text]
			called := inner.FunctionLike || i+1 < m.body.to && file.Text(i+1) == "("
			if called || p.choosePlan(inner) < probed {
				chosen = probed
			}
			if inner.plan == cyclic || inner.plan == deciding && inner != m {
				chosen = cyclic
			}
		}
	}
	m.plan = chosen
	return chosen
}

// splice sets the Expansion of m if that is its plan. It reports whether the
// tokens made so far are within the limit.
func (p *preprocessor) splice(m *Macro) bool {
	if m.plan != spliced {
		return true
	}
	m.plan = finished
	var tokens []scan.Token
	for i := m.body.from; i < m.body.to; i++ {
		t := m.Name.File.Token(i)
		inner := p.macros[t.Text]
		if inner == nil {
			tokens = append(tokens, t)
			continue
		}
		if !p.splice(inner) {
			return false
		}
		if m.Expansion.Problem = inner.Expansion.Problem; m.Expansion.Problem != "" {
			return true
		}
		if p.splicedTokens += len(inner.Expansion.Tokens); p.splicedTokens > scan.MaxTokens {
			return false
		}
		tokens = append(tokens, inner.Expansion.Tokens...)
	}
	m.Expansion.Tokens = placeAt(m.Name, tokens)
	return true
}

// placeAt gives every token the position of one.
func placeAt(at scan.Token, tokens []scan.Token) []scan.Token {
	for i := range tokens {
		tokens[i].File, tokens[i].Index = at.File, at.Index
	}
	return tokens
}
