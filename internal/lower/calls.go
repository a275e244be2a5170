package lower

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/manifest"
)

// planCalls plans the Go function for each selected function, macro and variable.
func (l *lowering) planCalls() {
	for _, f := range l.functions {
		if f.macro != nil && f.signature == nil {
			f.Kind = manifest.Macro
		}
		if !f.bound {
			continue
		}
		if reason, hint := l.whyNotCallable(f); reason != "" {
			f.skip(reason, hint)
		} else if f.variable != nil {
			l.planVariable(f)
		} else {
			l.planFunction(f)
		}
	}
}

const needsHeader = "is defined in the header, which a package that loads its library does not include"

// frameFunctions are those that C compilers know by name, and that no wrapper can stand for.
var frameFunctions = []string{"alloca", "setjmp", "sigsetjmp", "vfork", "getcontext"}

func (l *lowering) whyNotCallable(f *function) (reason, hint string) {
	signatureRule := func(keys string) string { return "[[package.function]] match = \"" + f.C + "\", " + keys }
	switch {
	case f.variable != nil && l.loads() && f.variable.Static:
		return needsHeader, ""
	case f.variable != nil:
		return "", ""
	case f.signature == nil && f.macro.FunctionLike:
		return f.macro.Reason, signatureRule(`signature = "RESULT (PARAMETERS)"`)
	case f.signature == nil:
		return f.macro.Reason, ""
	case slices.Contains(frameFunctions, strings.TrimLeft(f.C, "_")):
		return "works on the stack frame of its caller, which would be the shim", ""
	case f.callee != nil && f.callee.Unavailable != "":
		return f.callee.Unavailable, ""
	case f.callee != nil && f.callee.Static && !f.callee.Defined:
		return "is static, and never defined", ""
	case f.signature.Variadic:
		fixed := strings.Replace(f.signature.Declare(""), "...", "MORE PARAMETERS", 1)
		return "is variadic", signatureRule(`signature = "` + fixed + `"`)
	}
	return l.whyNotPassable(f.signature), ""
}

// whyNotPassable says why a signature's values cannot cross between Go and C.
func (l *lowering) whyNotPassable(s *cdecl.Signature) string {
	types := []*cdecl.Type{s.Result}
	for _, p := range s.Params {
		types = append(types, p.Type)
	}
	for _, t := range types {
		switch u := t.Underlying(); {
		case u.Kind == cdecl.KindVaList:
			return "is variadic through a va_list, which only C can make"
		case u.Kind == cdecl.KindVoid:
		case !u.IsComplete():
			return "passes the incomplete type " + t.String() + " by value"
		case slotKind(t) == gobind.SlotWords && l.byValueType(t) == "":
			return "passes " + t.String() + " by value, which the shim has no way to declare"
		}
	}
	return ""
}

func (l *lowering) planVariable(f *function) {
	result := l.plainValue(layout.Pointer(f.variable.Type), retype{}, "")
	f.out = &gobind.Func{CName: f.C, Result: result}
	shim := &gobind.Shim{NoCall: true, Result: gobind.ShimValue{Slot: result.Slot}}
	switch v := f.variable; {
	case l.loads():
		f.out.Callee, f.out.Symbol = gobind.CalleeLoaded, v.Symbol
	case !v.Static && !v.Defined && !v.ThreadLocal && cgoCanName(v.Symbol, v.File):
		f.out.Callee, f.out.Symbol = gobind.CalleeLinked, v.Symbol
	default:
		shim.Target = "&" + f.C
	}
	f.out.Shim = l.addShim(shim, f.C)
	if f.variable.ThreadLocal {
		f.note("The variable is thread-local: call runtime.LockOSThread first.")
	}
}

func (l *lowering) planFunction(f *function) {
	out := l.planSignature(f.C, f.shape, towardsC)
	l.planFailure(out, f.shape)
	if out.Body = l.planBody(out, f.body); out.Body != nil {
		f.out = out
		f.Rules = append(f.Rules, "computed in Go")
		return
	}
	shim := l.planShim(out, f.signature, f.macro != nil)
	inLibrary := f.callee != nil && !f.callee.Static && f.callee.Signature.Convention == ""
	switch {
	case l.loads() && !inLibrary:
		f.skip(needsHeader, "")
		return
	case l.loads():
		out.Callee, out.Symbol = gobind.CalleeLoaded, f.callee.Symbol
	case inLibrary && !f.callee.Defined && cgoCanName(f.callee.Symbol, f.callee.File):
		out.Callee, out.Symbol = gobind.CalleeLinked, f.callee.Symbol
	default:
		shim.Target, shim.NoCall = f.C, f.macro != nil && !f.macro.FunctionLike
	}
	if shim.Target == "" && f.callee.Signature.Variadic {
		shim.Variadic = len(f.callee.Signature.Params)
	}
	out.Shim = l.addShim(shim, f.C)
	f.out = out
}

// cgoHeaders are those that cgo's own C code includes, directly or not. A second,
// untyped declaration of one of their functions would not compile.
var cgoHeaders = []string{"stdlib.h", "string.h", "strings.h", "alloca.h", "errno.h", "sys/select.h"}

// cgoNames matches the names that mean something else after "C.", and those that
// old headers declare for themselves instead of including one of cgoHeaders.
var cgoNames = regexp.MustCompile(`^(?:(?:struct_|union_|enum_|sizeof_|_C|_cgo|_Go|Go[A-Z]).*|CString|CBytes|intgo|errno|main|` +
	`complex(?:float|double)|[su]char|ushort|uint|u?long(?:long)?|` +
	`(?:str|stp|mem|wc|mb)[a-z]{2,9}(?:_[rl])?|ato[fil]l?|[mc]alloc|realloc|valloc|free|abort|_?[eE]xit|atexit|system|` +
	`(?:get|put|set|unset|clear)env|qsort|bsearch|[a-z]?rand(?:om|48)?|l{0,2}(?:abs|div)|[efg]cvt|ffsl{0,2}|r?index|` +
	`b(?:copy|zero|cmp)|realpath|mk[ds]?temp|p?select)$`)

// cgoCanName reports whether Go code can take the address of a symbol as C.symbol.
func cgoCanName(symbol string, declaredIn *cdecl.File) bool {
	return token.IsIdentifier(symbol) && !strings.ContainsFunc(symbol, func(r rune) bool { return r > 'z' }) &&
		!slices.Contains(cgoHeaders, declaredIn.Name) && !cgoNames.MatchString(symbol)
}

// defaultCallbackSlots costs a program 64 KiB of code for each package with callbacks.
const defaultCallbackSlots = 4096

// planCallback lets Go call through a function pointer, and make one from a func.
func (l *lowering) planCallback(d *typeDecl) {
	s := d.signature()
	reason := l.whyNotPassable(s)
	if s.Variadic {
		reason = "is variadic"
	} else if s.Convention != "" {
		reason = "uses the " + s.Convention + " calling convention"
	}
	if reason != "" {
		d.note("Go can neither call nor make one, because it " + reason + ".")
		d.Rules = append(d.Rules, "address only: "+reason)
		return
	}
	call := l.planSignature(d.C, d.shape, towardsC)
	call.Name, call.Callee = "Call", gobind.CalleeReceiver
	call.Shim = l.addShim(l.planShim(call, s, false), "")

	constructor := l.planSignature(d.C, d.shape, towardsGo)
	constructor.Shim = l.addDispatcher(l.planShim(constructor, s, false))
	d.named.Callback = &gobind.Callback{Call: call, New: constructor}

	if l.pkg.CallbackSlots = l.Config.CallbackSlots; l.pkg.CallbackSlots == 0 {
		l.pkg.CallbackSlots = defaultCallbackSlots
	}
}
