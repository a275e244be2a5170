package explain

import (
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/manifest"
)

func TestFactsSayWhatDependsOnTheVersion(t *testing.T) {
	pkg := manifest.Package{Manifest: &manifest.Manifest{}}
	for want, d := range map[string]*manifest.Decl{
		"the newest has it": {Only: manifest.Newest}, "as the oldest does": {Unstable: true},
		"the value 10": {NewestValue: "10"}, "grows from 72 bytes": {SmallestSize: 72},
	} {
		if got := (&entry{Decl: d, pkg: pkg}).facts().String(); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}
