package lower

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// vectorInstructions starts the names of the amd64 instruction sets that bring
// registers for a vector of each size. Code that is compiled for one of them passes
// such a vector in a register, and other code passes it in memory.
var vectorInstructions = map[int64]string{32: "avx", 64: "avx512"}

// VectorInstructions returns the instruction set that settles where a function of
// signature s has its widest vector, or "" if that is the same for all.
func (api *API) VectorInstructions(s *cdecl.Signature) string {
	var widest int64
	for _, p := range append([]*cdecl.Param{{Type: s.Result}}, s.Params...) {
		if size := p.Type.Sizeof(); vectorInstructions[size] != "" && isOneVector(p.Type) {
			widest = max(widest, size)
		}
	}
	if api.Facts.Table.Unit.Target != cdecl.LinuxAMD64 {
		return ""
	}
	return vectorInstructions[widest]
}

// whyVectorIsAmbiguous says why nobody can know where a function looks for a
// vector. callee is nil for a macro or a function pointer.
func (api *API) whyVectorIsAmbiguous(s *cdecl.Signature, callee *cdecl.Function) string {
	needed := api.VectorInstructions(s)
	provides := func(set string) bool { return strings.HasPrefix(set, needed) }
	if needed == "" || callee != nil && (callee.Defined || slices.ContainsFunc(strings.Split(callee.Instructions, ","), provides)) {
		return ""
	}
	return "passes a vector in a register or in memory, depending on whether it is compiled for " + needed + ", which the header does not say"
}

// isOneVector reports whether t is a vector, or is filled by one.
func isOneVector(t *cdecl.Type) bool {
	fills := func(part *cdecl.Type) bool { return part.Sizeof() == t.Sizeof() && isOneVector(part) }
	switch u := t.Underlying(); u.Kind {
	case cdecl.KindArray:
		return fills(u.Elem)
	case cdecl.KindRecord:
		return slices.ContainsFunc(u.Record.Members, func(m *cdecl.Member) bool { return fills(m.Type) })
	default:
		return u.Kind == cdecl.KindVector
	}
}
