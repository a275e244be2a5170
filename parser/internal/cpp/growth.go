package cpp

import (
	"math"
	"slices"

	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// cc's own limit counts tokens, so it misses a macro that doubles the length of
// one with ## or #. We therefore estimate each expansion before cc starts on it.

// growth is the bytes in an expansion, as a linear function of those in the arguments.
type growth struct {
	fixed  float64
	copies []float64 // of each parameter, and last of the variable arguments
}

// checkGrowth aborts if the tokens would expand beyond reason.
func (p *preprocessor) checkGrowth(file *scan.File, r tokenRange) {
	if size := p.estimate(file, r, nil).fixed; size > maxFileSize || math.IsNaN(size) {
		p.abort(diag.Errorf(file.Pos(r.from), tooMuchWork))
	}
}

// abort stops cc at once, by a panic that preprocess recovers from.
func (p *preprocessor) abort(err error) {
	p.err, p.aborted = err, true
	panic(err)
}

// growthOf remembers its answer until the set of macros changes.
func (p *preprocessor) growthOf(m *Macro) growth {
	if m.estimatedAt != p.generation {
		m.estimatedAt, m.growth = p.generation, growth{} // what it is within itself
		m.growth = p.estimate(m.Name.File, m.body, m)
	}
	return m.growth
}

// call is an open parenthesis.
type call struct {
	copies []float64 // of the macro that it calls, from the current argument on
	outer  float64
}

func (c call) factor() float64 {
	if len(c.copies) == 0 {
		return c.outer
	}
	return c.outer * c.copies[0]
}

// estimate returns the growth of tokens, which are the body of owner if that is set.
func (p *preprocessor) estimate(file *scan.File, r tokenRange, owner *Macro) growth {
	var g growth
	if owner != nil && owner.FunctionLike {
		g.copies = make([]float64, len(owner.Params)+1)
	}
	var callee []float64
	calls := append(make([]call, 0, 8), call{outer: 1})
	for i := r.from; i < r.to; i++ {
		text, top := file.Text(i), &calls[len(calls)-1]
		factor, called := top.factor(), callee
		g.fixed, callee = g.fixed+factor*float64(len(text)), nil
		switch param := owner.paramIndex(text); {
		case text == "(" && len(calls) > maxNesting:
			p.abort(diag.Errorf(file.Pos(i), "parentheses are nested more than %d deep", maxNesting))
		case text == "(":
			calls = append(calls, call{called, factor})
		case text == ")" && len(calls) > 1:
			calls = calls[:len(calls)-1]
		case text == "," && len(top.copies) > 1:
			top.copies = top.copies[1:]
		case file.Kind(i) != scan.Ident:
		case param >= 0 && file.Text(i-1) == "#":
			g.copies[param] += 2 * factor // each byte may need a backslash
		case param >= 0:
			g.copies[param] += factor
		default:
			if m := p.macros[text]; m != nil && (!m.FunctionLike || i+1 < r.to && file.Text(i+1) == "(") {
				inner := p.growthOf(m)
				g.fixed, callee = g.fixed+factor*inner.fixed, inner.copies
			}
		}
	}
	return g
}

// paramIndex returns which parameter name is, or -1. m may be nil.
func (m *Macro) paramIndex(name string) int {
	switch {
	case m == nil:
		return -1
	case m.Variadic && (name == "__VA_ARGS__" || name == m.rest):
		return len(m.Params)
	default:
		return slices.Index(m.Params, name)
	}
}
