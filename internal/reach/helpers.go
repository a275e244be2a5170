package reach

import (
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/manifest"
)

// Helpers returns the exported names of a filled package that stand for nothing in C.
func Helpers(pkg *gobind.Package) []manifest.Extra {
	var helpers []manifest.Extra
	if len(pkg.Load) > 0 {
		helpers = append(helpers, manifest.Extra{Go: "Available", GoType: "func(names ...string) error"},
			manifest.Extra{Go: "ErrUnavailable", GoType: "error"})
	}
	if pkg.CallbackSlots > 0 {
		helpers = append(helpers, manifest.Extra{Go: "OnCallbackPanic", GoType: "func(handler func(value any))"})
	}
	if pkg.Failed != "" {
		helpers = append(helpers, manifest.Extra{Go: pkg.Failed, GoType: "func(err error) bool"})
	}
	return helpers
}
