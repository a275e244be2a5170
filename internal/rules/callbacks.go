package rules

import (
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Callback returns the facts about a function pointer type of this package.
func (f *Facts) Callback(t *symbols.Type) *Call { return f.callbacks[t] }

func (a applier) applyCallbackRules() {
	callbacks := a.typeIndex("function pointer type", symbols.ClassCallback)
	for _, t := range callbacks.all {
		a.callbacks[t] = NewCall(t.Signature())
	}
	for _, rule := range a.Config.Callbacks {
		asFunction := &config.Function{Types: rule.Types, Strings: rule.Strings, Slices: rule.Slices, Params: rule.Params, Doc: rule.Doc}
		line := ruleLine("callback", "", &rule.Origin)
		var calls []*Call
		for _, h := range callbacks.match(&a.Problems, line, "match", rule.Match) {
			calls = append(calls, a.callbacks[h.symbol])
			a.applyToCall(asFunction, h.at, &h.symbol.Symbol, a.callbacks[h.symbol])
			if rule.OnPanic != "" {
				a.callbacks[h.symbol].OnPanic = a.readNumber(h.at.With("on_panic"), rule.OnPanic)
				a.about(&h.symbol.Symbol).say("on panic "+rule.OnPanic, h.at.With("on_panic"))
			}
		}
		if len(calls) > 0 {
			a.reportAbsentParams(asFunction, line, calls)
		}
	}
}
