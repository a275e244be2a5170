package namer

import "github.com/ucxgen/ucxgen/internal/lower"

// macroSuffix tells a macro that is an expression from what has taken its name.
const macroSuffix = "Macro"

// nameSentinelArguments calls each after its constant, as in InPlaceArg.
func (n *namer) nameSentinelArguments(decls []*lower.Decl) {
	constants := map[string]string{}
	for _, c := range n.Constants {
		if c.Sentinel == nil {
			constants[c.C] = c.Go
		}
	}
	for _, d := range decls {
		if d.Sentinel != nil && d.Go == "" {
			d.Go = n.scope.Take(constants[d.C] + "Arg")
		}
	}
}
