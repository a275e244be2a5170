package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

const notClang = `
#ifdef __clang__
#define UCXGEN_NOT_CLANG 0
#else
#define UCXGEN_NOT_CLANG 1
#endif
`

// guardVariable names the C variable in which Go finds the condition of a guard.
func guardVariable(pkg *gobind.Package, shim *gobind.Shim, guard int) string {
	return fmt.Sprintf("%sguard%d_%s", pkg.C.Prefix, guard, shim.Name)
}

func writeGuardMacros(b *strings.Builder, pkg *gobind.Package) {
	if slices.ContainsFunc(pkg.C.Shims, func(shim *gobind.Shim) bool { return shim.Instructions != "" }) {
		b.WriteString(notClang)
	}
}

func writeGuards(b *strings.Builder, pkg *gobind.Package, shim *gobind.Shim) {
	for i, guard := range shim.Guards {
		fmt.Fprintf(b, "unsigned long %s = (unsigned long)%s;\n", guardVariable(pkg, shim, i), guard.Condition)
	}
}

// declareGuards is for cgo's preamble.
func declareGuards(b *strings.Builder, pkg *gobind.Package, shim *gobind.Shim) {
	for i := range shim.Guards {
		fmt.Fprintf(b, "extern unsigned long %s;\n", guardVariable(pkg, shim, i))
	}
}

func (s *stub) checkGuards() {
	for i, guard := range s.fn.Shim.Guards {
		message := s.pkg.Name + "." + s.name + ": " + guard.Problem
		s.add(jen.If(cName(guardVariable(s.pkg, s.fn.Shim, i)).Op("==").Lit(0)).Block(jen.Panic(jen.Lit(message))))
	}
}
