package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

func symbolVariable(fn *gobind.Func) string { return "ucxgenSymbolOf" + fn.Name }

// loader prints the table of what the package looks up at run time.
func (f *goFile) loader() {
	var symbols, all []jen.Code
	for _, fn := range f.pkg.Funcs {
		if fn.Callee == gobind.CalleeLoaded {
			symbols = append(symbols, jen.Id(symbolVariable(fn)).Op("=").Id("ucxgenSymbol").Values(
				jen.Id("goName:").Lit(fn.Name), jen.Id("cName:").Lit(fn.CName), jen.Id("symbol:").Lit(fn.Symbol)))
			all = append(all, addressOf(jen.Id(symbolVariable(fn))))
		}
	}
	f.declare("Available returns nil if the library can be loaded and has all the named",
		"functions, each by its Go or C name. Otherwise it returns the error, wrapping",
		"[ErrUnavailable], that a call would.").
		Func().Id("Available").Params(jen.Id("names").Op("...").String()).Error().
		Block(jen.Return(call("ucxgenAvailable", jen.Id("ucxgenSymbols"), jen.Id("names"))))
	f.declare().Var().Id("ucxgenSymbols").Op("=").Index().Op("*").Id("ucxgenSymbol").Add(eachOnALine(all))
	f.declare().Var().Defs(symbols...)
}
