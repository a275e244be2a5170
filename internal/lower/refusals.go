package lower

import (
	"slices"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// planRefusals gives f the values with which it does not call C, and says so in its doc.
func (p planner) planRefusals(f *gobind.Func, call *rules.Call) {
	for _, facts := range call.Refusals {
		v, what := f.Args[facts.Param], symbols.ParamName(call.Signature, facts.Param)
		switch {
		case !slices.Contains(f.Params(), v) || !v.Type.IsInteger():
			p.refuse(facts.Value.At, "%s of %s is not an integer that Go passes", what, f.CName)
		case !fits(facts.Value.Int, v.Type):
			p.refuse(facts.Value.At, "%s of %s cannot be %s", what, f.CName, facts.Value.Text)
		default:
			reason := "cannot be " + facts.Value.Text + ", because " + facts.Because
			f.Refusals = append(f.Refusals, gobind.Refusal{Param: v, Value: facts.Value.Int, Reason: reason})
			p.decl.Notes = append(p.decl.Notes, "Its "+what+" "+reason+".")
		}
	}
}
