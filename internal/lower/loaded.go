package lower

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// lookUp makes f find a symbol at run time, in the version that the header picks, if any.
func lookUp(f *gobind.Func, symbol string, version *cdecl.SymbolVersion) {
	f.Callee, f.Symbol = gobind.CalleeLoaded, symbol
	if version != nil {
		f.Symbol, f.SymbolVersion = version.Symbol, version.Version
	}
}
