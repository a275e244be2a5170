package shims

import (
	"fmt"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
)

// planAddress plans a macro that is an address in the library, and reports whether
// f is one. As with a variable, only Go code then refers to the symbol.
func (b backEnd) planAddress(f *lower.Func) bool {
	place := f.Address
	switch {
	case place == nil:
		return false
	case b.API.Loads():
	case cgoCanName(place.Name, place.Declared.File):
		f.Out.Callee, f.Out.Symbol, f.Out.Offset = gobind.CalleeLinked, place.Name, place.Offset
	default:
		return false
	}
	f.Out.Shim = b.addShim(&gobind.Shim{NoCall: true, Result: gobind.ShimValue{Slot: f.Out.Result.Slot}}, f.C)
	return true
}

// macroTarget returns the C that stands for a macro, before any arguments.
func (b backEnd) macroTarget(f *lower.Func) string {
	switch origin := f.Origin; {
	case origin.GivesAddress():
		return "(&(" + f.C + "))"
	case origin.Operand != nil:
		return "(" + f.C + ")"
	case origin.Macro.Initializer && origin.Signature.Result.IsComplete():
		return "(" + b.API.Facts.Table.Spell(origin.Signature.Result) + ")" + f.C
	}
	return f.C
}

// assertAddresses asserts which address each such macro is, since no shim uses it.
func (b backEnd) assertAddresses() {
	isMacro := map[string]bool{}
	for _, m := range b.API.Facts.Table.Unit.Macros {
		isMacro[m.Name] = true
	}
	for _, f := range b.Funcs {
		if f.Origin.Macro == nil || f.Out.Callee != gobind.CalleeLinked || f.Source.VariesWith != "" || f.Source.Deprecated {
			continue
		}
		address, name := f.Origin.Address(), f.Address.Declared.Name
		macro, symbol := "(const volatile char *)"+b.macroTarget(f), "(const volatile char *)&"+name
		switch v := address.Variable; {
		case isMacro[name]:
		case address.Offset == 0 && (v == nil || !v.Type.IsComplete() && v.Type.Underlying().Elem == nil):
			b.assert(f.C, fmt.Sprintf("(__builtin_constant_p(%[1]s == %[2]s) ? %[1]s == %[2]s : 0)", macro, symbol))
		default: // gcc cannot always compare places within an object
			b.assert(f.C, fmt.Sprintf("(__builtin_constant_p(%[1]s - %[2]s) ? %[1]s - %[2]s == %[3]d : 1)", macro, symbol, address.Offset))
		}
	}
}
