package versions

import (
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/internal/reach"
	"github.com/ucxgen/ucxgen/manifest"
)

// Describe adds to the manifest's lines how what set binds depends on the version.
func (s *Span) Describe(set *reach.Set, decls []manifest.Decl) {
	lines := map[string]*manifest.Decl{}
	for i := range decls {
		lines[decls[i].Go] = &decls[i]
	}
	for _, t := range set.Types {
		line, change := lines[t.Go], s.OfType(t)
		line.Only, line.Unstable, line.SmallestSize = change.Only, change.Unstable, change.Smallest
		if len(change.Unbound) > 0 {
			line.Rules = append(line.Rules, "not bound, as they share room with the oldest version's members: "+strings.Join(change.Unbound, ", "))
		}
		for i, m := range t.Members {
			if line.Members[i].Reserved = s.Of(&m.Decl).Reserved; IsOptional(change, m) {
				line.Members[i].Only = manifest.Newest
			}
		}
	}
	for _, c := range set.Constants {
		lines[c.Go].Only = s.Of(c.Source).Only
	}
	for _, f := range set.Funcs {
		change := s.OfFunc(f)
		lines[f.Go].Only, lines[f.Go].Unstable = change.Only, change.Unstable || len(s.UnstableIn(TypeOfFunc(f))) > 0
	}
	for _, moved := range set.API.Package.Versions.Moved {
		line := lines[moved.Oldest.Name]
		if line.NewestValue = moved.Newest.Int.String(); moved.Newest.String != nil {
			line.NewestValue = strconv.Quote(*moved.Newest.String)
		}
	}
}
