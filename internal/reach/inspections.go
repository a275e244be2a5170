package reach

import (
	"maps"
	"slices"

	"github.com/ucxgen/ucxgen/gobind"
)

// ListInspections lists in a named package the inspections that its checks come to.
func ListInspections(pkg *gobind.Package) {
	byType := map[string]*gobind.Inspection{}
	var add func(in *gobind.Inspection)
	add = func(in *gobind.Inspection) {
		if in != nil && byType[in.Type.Spell(pkg)] == nil {
			byType[in.Type.Spell(pkg)] = in
			for _, part := range in.Parts {
				add(part.Elements)
			}
		}
	}
	funcs := slices.Clone(pkg.Funcs)
	for _, t := range pkg.Types {
		if t.Callback != nil {
			funcs = append(funcs, t.Callback.Call)
		}
	}
	for _, fn := range funcs {
		for _, check := range fn.Checks {
			add(check.Elements)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		pkg.Inspections = append(pkg.Inspections, byType[name])
	}
}
