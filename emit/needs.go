package emit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

//go:embed support/forward.c
var forwardSource string

// needed returns the symbols of one kind that any shim needs, in order.
func needed(pkg *gobind.Package, kind gobind.NeedKind) []string {
	var symbols []string
	for _, shim := range pkg.C.Shims {
		for _, need := range shim.Needs {
			if need.Kind == kind {
				symbols = append(symbols, need.Symbol)
			}
		}
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// addressVariable names the C variable that holds the address of a forwarded function.
func addressVariable(pkg *gobind.Package, name string) string { return pkg.C.Prefix + "at_" + name }

// writeNeeds writes what has to come before the headers.
func writeNeeds(b *strings.Builder, pkg *gobind.Package) {
	writeSection(b, forwardSource, needed(pkg, gobind.NeedForwarded), func(symbol string) string {
		return fmt.Sprintf("UCXGEN_FORWARD(%q, %s);", symbol, addressVariable(pkg, symbol))
	})
	const weak = "// A program needs these only if it calls a Go function that refers to them too."
	writeSection(b, weak, needed(pkg, gobind.NeedWeak), func(symbol string) string {
		return `__asm__(".weak ` + symbol + `");`
	})
	const copied = "// No library may have these inline functions, so this file ends with a copy of each."
	writeSection(b, copied, needed(pkg, gobind.NeedCopied), func(name string) string {
		return "#pragma redefine_extname " + name + " " + pkg.C.Prefix + "copy_" + name
	})
}

// writeCopies ends the C file.
func writeCopies(b *strings.Builder, pkg *gobind.Package) {
	const comment = "// Declaring an inline function as extern makes the compiler write it out."
	writeSection(b, comment, needed(pkg, gobind.NeedCopied), func(name string) string {
		return fmt.Sprintf("#undef %[1]s\nextern __typeof__(%[1]s) %[1]s;", name)
	})
}

// writeSection writes a heading and a line for each item, unless there is none.
func writeSection(b *strings.Builder, heading string, items []string, line func(string) string) {
	if len(items) > 0 {
		fmt.Fprintf(b, "\n%s\n", heading)
	}
	for _, item := range items {
		fmt.Fprintln(b, line(item))
	}
}

// declareAddressVariables is for cgo's preamble.
func declareAddressVariables(b *strings.Builder, pkg *gobind.Package) {
	for _, name := range needed(pkg, gobind.NeedForwarded) {
		fmt.Fprintf(b, "extern unsigned long %s;\n", addressVariable(pkg, name))
	}
}

// supplyNeeds refers from Go to what the shim's target needs of the library.
func (s *stub) supplyNeeds() {
	for _, need := range s.fn.Shim.Needs {
		if need.Optional {
			continue
		}
		switch need.Kind {
		case gobind.NeedForwarded:
			s.add(call("ucxgenSupply", unsafePointer(addressOf(cName(addressVariable(s.pkg, need.Symbol)))), cName(need.Symbol)))
		case gobind.NeedWeak:
			s.add(jen.Qual("runtime", "KeepAlive").Call(cName(need.Symbol)))
		case gobind.NeedCopied:
		}
	}
}
