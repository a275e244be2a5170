package lower

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// LibrarySymbol is a place in the library that a macro stands for.
type LibrarySymbol struct {
	Name     string // the linker's
	Declared *cdecl.Decl
	Offset   int64
}

// planExpression finds the ways to give an object-like macro without evaluating it in C.
func (p planner) planExpression(f *Func, out *gobind.Func) {
	if out.Body == nil && p.Loads() { // with the headers at hand, C has the last word
		out.Body = planLiteral(out, f.Origin)
	}
	if out.Result != nil && out.Failure == gobind.FailNever {
		f.Address = librarySymbol(f.Origin.Address())
	}
	if f.Origin.GivesAddress() && f.Origin.Address() == nil {
		f.Notes = append(f.Notes, "C works the address out at each call. If each thread has its own, call runtime.LockOSThread first.")
	}
}

func librarySymbol(a *cdecl.Address) *LibrarySymbol {
	if a == nil || a.Offset < 0 {
		return nil
	}
	if v := a.Variable; v != nil && !v.Static && !v.Defined && !v.Weak && v.Version == nil {
		return &LibrarySymbol{v.Symbol, &v.Decl, a.Offset}
	}
	if f := a.Function; f != nil && !f.Static && !f.Defined && !f.Weak && f.Version == nil {
		return &LibrarySymbol{f.Symbol, &f.Decl, a.Offset}
	}
	return nil
}

// whyNotInferred says why a macro that is an expression is not bound unless a rule
// asks for it. Nobody did, so it must never be what stops the package from building.
func (api *API) whyNotInferred(f *rules.Function) string {
	for _, callee := range f.Macro.Uses.All().Functions {
		if slices.Contains(frameFunctions, strings.TrimLeft(callee.Name, "_")) {
			return "uses " + callee.Name + ", which works on the stack frame of its caller"
		}
	}
	switch result := f.Signature.Result; {
	case result.Underlying().Kind == cdecl.KindArray:
		return "is an array that does not outlast the expression"
	case api.pointsToResized(result):
		return "points to an enum whose Go type has another size"
	case api.Loads() || librarySymbol(f.Address()) != nil: // C never sees the macro
		return ""
	case f.Macro.VariesWith != "":
		return "depends on " + f.Macro.VariesWith + ", so another compiler may not have it"
	case f.Macro.Deprecated:
		return "makes the compiler warn wherever it is used"
	}
	if name := alwaysLinked(f.Macro.Uses); name != "" {
		return "would make every program link with " + name
	}
	return ""
}

// libmHeaders matches the headers whose functions need -lm.
var libmHeaders = regexp.MustCompile(`^(?:math|complex|fenv|bits/c?mathcalls.*)\.h$`)

// alwaysLinked names a symbol of another library that a shim would need whether or
// not a program calls it, and that the package may not be linked with.
func alwaysLinked(uses *cdecl.Uses) string {
	external := uses.External()
	for _, f := range external.Functions {
		if !f.File.Own && (f.Version != nil || libmHeaders.MatchString(f.File.Name)) {
			return f.Name
		}
	}
	for _, v := range external.Variables {
		if !v.File.Own && (v.Version != nil || v.ThreadLocal || libmHeaders.MatchString(v.File.Name)) {
			return v.Name
		}
	}
	return ""
}

func (api *API) pointsToResized(c *cdecl.Type) bool {
	for c = c.Underlying().Elem; c != nil; c = c.Underlying().Elem {
		if t := api.typeOf(c); t != nil && t.Resized {
			return true
		}
	}
	return false
}
