package rules

import (
	"fmt"

	"github.com/ucxgen/ucxgen/diag"
)

// Problem is a rule that did not take effect.
type Problem struct {
	At      Line
	Message string

	// Unmatched means that the rule names something that these headers lack.
	// That is normal in a profile, which serves many versions of its library.
	Unmatched bool
}

// Problems collects them.
type Problems []Problem

// Refuse reports a rule that cannot apply to what it names.
func (p *Problems) Refuse(at Line, format string, args ...any) {
	*p = append(*p, Problem{At: at, Message: fmt.Sprintf(format, args...)})
}

// Unmatched reports a rule that names something that these headers lack.
func (p *Problems) Unmatched(at Line, format string, args ...any) {
	*p = append(*p, Problem{At: at, Message: fmt.Sprintf(format, args...), Unmatched: true})
}

// Verdict is a package's problems, by how much they matter.
type Verdict struct {
	Errors []error // the user's own rules

	// Warnings are a profile's rules that cannot apply. The user cannot mend
	// those, and the declaration is still bound as C has it.
	Warnings []*diag.Error

	Unmatched []*diag.Error // a profile's rules that matched nothing
}

// Judge sorts the problems, and drops those that repeat another.
func (p Problems) Judge() Verdict {
	var v Verdict
	seen := map[diag.Error]bool{}
	for _, problem := range p {
		fault := diag.Errorf(problem.At.Pos(), "%s", problem.Message)
		switch {
		case seen[*fault]:
		case !problem.At.InProfile:
			v.Errors = append(v.Errors, fault)
		case problem.Unmatched:
			v.Unmatched = append(v.Unmatched, fault)
		default:
			v.Warnings = append(v.Warnings, fault)
		}
		seen[*fault] = true
	}
	return v
}
