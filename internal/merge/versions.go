package merge

import (
	"slices"

	"github.com/ucxgen/ucxgen/gobind"
)

// splitVersions shares what a package knows of its library's versions whole or not
// at all, since it is one table.
func splitVersions(shared *gobind.Package) {
	itself := func(s string) string { return s }
	split(shared, func(p *gobind.Package) *[]string { return &p.C.Probes }, itself)
	splitWhole(shared, func(p *gobind.Package) *[]string { return &p.C.OptionalIncludes })
	splitWhole(shared, func(p *gobind.Package) *[]gobind.Fact { return &p.C.Facts })

	if slices.ContainsFunc(shared.PerArch, func(p *gobind.Package) bool { return !same(shared.Versions, p.Versions) }) {
		shared.Versions = nil
		return
	}
	for _, p := range shared.PerArch {
		p.Versions = nil
	}
}
