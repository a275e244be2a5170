package versions

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// LendEnumerators lets a package of just one version use the enums that an import
// of many binds: it gives each enum in unit the constants of the other versions.
func LendEnumerators(unit *cdecl.Unit, bound map[string]*symbols.Type) {
	for name, e := range newIndex(unit).enums {
		imported := bound[name]
		if imported == nil || imported.Class != symbols.ClassEnum || imported.CType.Underlying().Kind != cdecl.KindEnum {
			continue
		}
		all := imported.CType.Underlying().Enum.Enumerators
		isForeign := func(c *cdecl.Enumerator) bool {
			return !slices.ContainsFunc(all, func(other *cdecl.Enumerator) bool { return other.Name == c.Name && sameValue(other.Value, c.Value) })
		}
		if !slices.ContainsFunc(e.Enumerators, isForeign) {
			e.Enumerators = all
		}
	}
}
