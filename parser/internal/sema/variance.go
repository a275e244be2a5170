package sema

import (
	"cmp"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// noteValueVariance completes decl.VariesWith for a constant whose value has just
// been evaluated. The macros in that are expanded by now, so it looks for them
// in the source, from the constant's name to the end of its initializer.
func (c *Checker) noteValueVariance(decl *cdecl.Decl, name *scan.Token) {
	file, end := name.File, int(name.Index)
	const maxTokens = 1000
	for depth := 0; end < min(file.Len(), int(name.Index)+maxTokens) && !file.InDirective(end); end++ {
		text := file.Text(end)
		switch text {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth <= 0 && (text == "," || text == ";" || text == "}") {
			break
		}
	}
	start := int(name.Index)
	for start < end && file.Text(start) != "=" { // past any attributes
		start++
	}
	decl.VariesWith = cmp.Or(decl.VariesWith, c.found.variesWith, c.source.VariesWith(file, start, end))
}
