package lower

import (
	"fmt"
	"slices"

	"github.com/ucxgen/ucxgen/gobind"
)

// suspectIn gives the comparison that vet suspects within a chain of each operator.
var suspectIn = map[string]string{"&&": "==", "||": "!="}

// vetObjects reports whether go vet would call a part of e a mistake: a chain of
// && or || that repeats a term, or one such as x != 1 || x != 2.
func vetObjects(e *gobind.Expr) bool {
	suspect, isChain := suspectIn[e.Operator]
	if !isChain {
		return slices.ContainsFunc(e.Args, vetObjects)
	}
	seen := map[string]bool{}
	for _, term := range appendTerms(nil, e, e.Operator) {
		key := appendKey(nil, term)
		if subject := comparedWithConstant(term, suspect); subject != nil {
			key = appendKey([]byte(suspect), subject)
		}
		if seen[string(key)] || vetObjects(term) {
			return true
		}
		seen[string(key)] = true
	}
	return false
}

// appendTerms appends the operands of a chain of one operator.
func appendTerms(terms []*gobind.Expr, e *gobind.Expr, operator string) []*gobind.Expr {
	if e.Operator != operator {
		return append(terms, e)
	}
	return appendTerms(appendTerms(terms, e.Args[0], operator), e.Args[1], operator)
}

// comparedWithConstant returns x if e is x, the operator and a constant, in either order.
func comparedWithConstant(e *gobind.Expr, operator string) *gobind.Expr {
	switch {
	case e.Op == gobind.OpConvert && operator == "!=": // an integer as a bool is x != 0
		return e.Args[0]
	case e.Operator != operator:
	case e.Args[1].Op == gobind.OpConst:
		return e.Args[0]
	case e.Args[0].Op == gobind.OpConst:
		return e.Args[1]
	}
	return nil
}

// appendKey appends a text that is the same for expressions that print the same.
func appendKey(key []byte, e *gobind.Expr) []byte {
	key = fmt.Appendf(key, "(%d %s %s %v %p", e.Op, e.Operator, e.Type.Name, e.Int, e.Param)
	for _, arg := range e.Args {
		key = appendKey(key, arg)
	}
	return append(key, ')')
}
