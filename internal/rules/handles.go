package rules

import "github.com/ucxgen/ucxgen/internal/symbols"

// applyHandleRules makes the new handles. The table has made handles of the C
// types that these rules match, since that decides which names merge.
func (a applier) applyHandleRules() {
	handles := a.typeIndex("pointer typedef or record", symbols.ClassHandle, symbols.ClassCallback)
	for _, rule := range a.Config.Handles {
		line := ruleLine("handle", rule.Name, &rule.Origin)
		hits := handles.match(&a.Problems, line, "match", rule.Match)
		if rule.Name != "" {
			hits = append(hits, a.makeType(line, rule.Name, symbols.ClassHandle))
		}
		for _, h := range hits {
			general := a.about(&h.symbol.Symbol)
			general.say("handle", h.at)
			general.note(rule.Doc)
		}
	}
}
