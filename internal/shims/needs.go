package shims

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
)

// planNeeds lists for each shim the symbols that its target refers to, so that a
// program depends on those only if it calls that shim.
func (b backEnd) planNeeds() {
	always := alwaysCompiled(b.API.Facts.Table.Unit).All()
	addressed := setOf(always.Addressed)
	uses := map[*gobind.Shim]cdecl.Uses{}
	for _, f := range b.Funcs {
		if shim := f.Out.Shim; shim != nil && shim.Target != "" {
			uses[shim] = usesOf(f).All()
			for _, function := range uses[shim].Addressed {
				addressed[function.Symbol] = true
			}
		}
	}
	// What is always compiled can run before any Go does, so it keeps its references.
	linked := setOf(always.Functions)
	for _, v := range always.Variables {
		linked[v.Symbol] = true
	}
	for shim, used := range uses {
		for _, f := range used.Functions {
			switch {
			case f.Inline == cdecl.InlineC99 && f.Symbol == f.Name && !addressed[f.Symbol]:
				shim.Needs = append(shim.Needs, gobind.Need{Symbol: f.Symbol, Kind: gobind.NeedCopied})
			case !goCanLinkFunction(f) || f.Unavailable != "" || linked[f.Symbol] || inCLibrary(f.File):
			case addressed[f.Symbol]:
				shim.Needs = append(shim.Needs, gobind.Need{Symbol: f.Symbol, Kind: gobind.NeedWeak})
			default:
				shim.Needs = append(shim.Needs, gobind.Need{Symbol: f.Symbol, Kind: gobind.NeedForwarded})
			}
		}
		for _, v := range used.Variables {
			if goCanLinkVariable(v) && !linked[v.Symbol] && !inCLibrary(v.File) {
				shim.Needs = append(shim.Needs, gobind.Need{Symbol: v.Symbol, Kind: gobind.NeedWeak})
			}
		}
	}
}

func usesOf(f *lower.Func) *cdecl.Uses {
	switch origin := f.Origin; {
	case origin.Callee != nil:
		return &cdecl.Uses{Functions: []*cdecl.Function{origin.Callee}}
	case origin.Variable != nil:
		return &cdecl.Uses{Variables: []*cdecl.Variable{origin.Variable}}
	default:
		return origin.Macro.Uses
	}
}

// alwaysCompiled returns what the headers put into any file that includes them.
func alwaysCompiled(unit *cdecl.Unit) *cdecl.Uses {
	var always cdecl.Uses
	for _, f := range unit.Functions {
		if f.Defined && (f.Retained || !f.Static && f.Inline == cdecl.InlineNone) {
			always.Functions = append(always.Functions, f)
		}
	}
	for _, v := range unit.Variables {
		if v.Defined && !v.Static {
			always.Variables = append(always.Variables, v)
		}
	}
	return &always
}

// setOf goes by symbol, because each block may declare a function anew.
func setOf(functions []*cdecl.Function) map[string]bool {
	symbols := map[string]bool{}
	for _, f := range functions {
		symbols[f.Symbol] = true
	}
	return symbols
}

var cLibraryHeaders = strings.Fields(`assert.h complex.h ctype.h dlfcn.h fenv.h inttypes.h math.h pthread.h
	setjmp.h stdio.h time.h unistd.h wchar.h wctype.h`)

// inCLibrary reports whether file is of the C library, which every program has.
// A compiler adds and removes calls of its functions at will: printf becomes puts.
func inCLibrary(file *cdecl.File) bool {
	return slices.Contains(cLibraryHeaders, file.Name) || strings.HasPrefix(file.Name, "bits/")
}
