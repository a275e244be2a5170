package explain

import (
	"strconv"

	"github.com/ucxgen/ucxgen/manifest"
)

// acrossVersions says how a declaration differs within its package's range, if it does.
func acrossVersions(d *manifest.Decl) string {
	switch {
	case d.Only != "":
		return "the " + string(d.Only) + " has it, and some do not"
	case d.Unstable:
		return "only those that have it as the oldest does"
	case d.NewestValue != "":
		return "the newest has the value " + d.NewestValue
	case d.SmallestSize > 0:
		return "it grows from " + strconv.FormatInt(d.SmallestSize, 10) + " bytes"
	}
	return ""
}
