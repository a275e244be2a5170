package shims

import (
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
)

// fitToCallee adapts a function's shim to the attributes of its declaration.
func (b backEnd) fitToCallee(shim *gobind.Shim, f *lower.Func) {
	callee := f.Origin.Callee
	if callee == nil {
		return
	}
	if callee.Instructions != "" && b.API.VectorInstructions(f.Origin.Signature) != "" {
		shim.Instructions = callee.Instructions
	}
	// clang goes by its flags, not by a function's attribute, so its call of a
	// library's function would leave the vector in memory.
	if shim.Instructions != "" && !callee.Defined {
		shim.Guards = append(shim.Guards, gobind.Guard{
			Condition: "UCXGEN_NOT_CLANG",
			Problem:   "clang cannot pass its vectors in registers: build with gcc",
		})
	}
	if isWeak(f) && shim.Target != "" {
		shim.Guards = append(shim.Guards, gobind.Guard{Condition: f.C, Problem: "the library lacks the weak function " + f.C})
	}
}

func isWeak(f *lower.Func) bool {
	callee, v := f.Origin.Callee, f.Origin.Variable
	return callee != nil && callee.Weak && !callee.Defined || v != nil && v.Weak && !v.Defined
}
