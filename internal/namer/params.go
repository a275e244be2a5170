package namer

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/naming"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// stubNames are the packages and locals that the body of a stub uses.
var stubNames = []string{"C", "unsafe", "runtime", "err", "ret", "callee"}

// nameParams names the parameters and results of f. call is nil for a variable.
func (n *namer) nameParams(f *gobind.Func, call *rules.Call) {
	if call == nil {
		return
	}
	scope := naming.NewScope(slices.Concat(stubNames, n.imports)...)
	for i, arg := range f.Args {
		c := symbols.ParamName(call.Signature, i)
		if arg.Out {
			c = strings.TrimSuffix(c, "_p") // it is the value now, not a pointer to it
		}
		name := cmp.Or(call.Params[i].Name, n.style.Param(c), "arg")
		if scope[name] || types.Universe.Lookup(name) != nil || strings.HasPrefix(name, "ucxgen") {
			name += "Arg"
		}
		arg.Name = scope.Take(name)
	}
	if f.Result != nil {
		f.Result.Name = scope.Take(n.style.Param(cmp.Or(call.Result.Name, "result")))
	}
}
