package emit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
)

//go:embed support/assert.c
var assertionMacros string

// writeTags declares the tags that the assertions need before the headers.
func writeTags(b *strings.Builder, pkg *gobind.Package) {
	var tags []string
	for _, a := range pkg.C.Assertions {
		tags = append(tags, a.Tags...)
	}
	slices.Sort(tags)
	const comment = "// Declared first, so that a prototype cannot keep one to itself."
	writeSection(b, comment, slices.Compact(tags), func(tag string) string { return tag + ";" })
}

func writeAssertions(b *strings.Builder, assertions []gobind.Assertion) {
	for _, a := range assertions {
		macro := "UCXGEN_SAME"
		if a.OnlyGCC12 {
			macro = "UCXGEN_SAME_IN_GCC12"
		}
		writeIf(b, a.If, func() {
			fmt.Fprintf(b, "%s(%s, %s);\n", macro, gobind.QuoteC(a.Subject), strings.Join(a.Conditions, "\n\t&& "))
		})
	}
}
