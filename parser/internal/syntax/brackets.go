package syntax

import (
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// The limits that bound the stack and the heap, which docs/c-support.md lists.
const (
	maxNesting = 1000
	maxChain   = 20_000
	maxItems   = 300_000 // for cc to parse at once
)

// depthChange returns 1 for an opening bracket, -1 for a closing one, or 0.
func depthChange(t *scan.Token) int {
	if t.Kind != scan.Punct {
		return 0
	}
	switch t.Text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// CheckLimits reports tokens whose tree might be too deep to walk. Besides
// brackets, that counts runs of operators, as in - - - x or a + b + c.
func CheckLimits(tokens []scan.Token) *diag.Error {
	var outer []int // the length of the chain at each open bracket
	chain, base := 0, 0
	for i := range tokens {
		t := &tokens[i]
		switch change := depthChange(t); {
		case change > 0 && len(outer) == maxNesting:
			return t.Errorf("parentheses and brackets are nested more than %d deep", maxNesting)
		case change > 0:
			outer, base = append(outer, base), chain
		case change < 0 && len(outer) > 0:
			chain, base, outer = base+1, outer[len(outer)-1], outer[:len(outer)-1]
			if t.Text == "}" && len(outer) == 0 {
				chain = 0
			}
		case t.Text == "," || t.Text == ";":
			chain = base
		case t.Kind == scan.Punct || t.Kind == scan.Ident:
			chain++
		}
		if chain > maxChain {
			return t.Errorf("an expression or declarator has more than %d parts", maxChain)
		}
	}
	return nil
}

// Closing returns the index of the bracket that closes the one at open, or -1.
func Closing(tokens []scan.Token, open int) int {
	depth := 0
	for i := open; i < len(tokens); i++ {
		if depth += depthChange(&tokens[i]); depth <= 0 {
			return i
		}
	}
	return -1
}

// Cut returns the tokens before the first comma or semicolon outside brackets,
// and those after it.
func Cut(tokens []scan.Token) (before, after []scan.Token) {
	depth := 0
	for i := range tokens {
		depth += depthChange(&tokens[i])
		if depth <= 0 && (tokens[i].Text == "," || tokens[i].Text == ";") {
			return tokens[:i], tokens[i+1:]
		}
	}
	return tokens, nil
}

// Unwrap returns tokens without any parentheses that enclose them all.
func Unwrap(tokens []scan.Token) []scan.Token {
	for len(tokens) > 1 && tokens[0].Text == "(" && Closing(tokens, 0) == len(tokens)-1 {
		tokens = tokens[1 : len(tokens)-1]
	}
	return tokens
}

// Extent returns the declaration that tokens start with, as far as its brackets show.
func Extent(tokens []scan.Token) []scan.Token {
	depth := 0
	for i := range tokens {
		if depth += depthChange(&tokens[i]); depth <= 0 && tokens[i].Text == ";" {
			return tokens[:i+1]
		}
	}
	return tokens
}
