package stages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/reach"
)

// warnOfRebinding warns of functions that a package binds though one that it
// imports has them already. That happens when the two libraries' headers share a
// folder. They stay bound, as programs may use them.
func warnOfRebinding(set *reach.Set, imports []*Output) []*diag.Error {
	cfg := set.API.Facts.Config
	if len(cfg.Scope) > 0 {
		return nil // the config says which headers it wants
	}
	var warnings []*diag.Error
	for _, imported := range imports {
		headerOf := map[string]string{}
		for _, f := range imported.set.Funcs {
			headerOf[f.C] = f.Source.File.Name
		}
		var again []string
		theirs := map[string]bool{}
		for _, f := range set.Funcs {
			if header := f.Source.File.Name; f.Own() && headerOf[f.C] == header && !slices.Contains(cfg.Headers, header) {
				again = append(again, f.C)
			}
		}
		if len(again) == 0 {
			continue
		}
		for _, file := range imported.set.API.Facts.Table.Unit.Files {
			theirs[file.Name] = file.Own
		}
		var scope []string
		for _, file := range set.API.Facts.Table.Unit.Files {
			if file.Own && !theirs[file.Name] {
				scope = append(scope, strconv.Quote(file.Name))
			}
		}
		other := imported.Package.Name
		warnings = append(warnings, diag.Errorf(cfg.Origin.At("imports."+other),
			"package %s binds %d functions of package %s again, such as %s: to leave them to %[3]s, add scope = [%[5]s]",
			cfg.Name, len(again), other, again[0], strings.Join(scope, ", ")))
	}
	return warnings
}
