package rules

import (
	"cmp"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Callback returns the facts about a function pointer type of this package.
func (f *Facts) Callback(t *symbols.Type) *Call { return f.callbacks[t] }

func (a applier) applyCallbackRules(signatures map[*symbols.Type]*cdecl.Signature) {
	callbacks := a.typeIndex("function pointer type", symbols.ClassCallback)
	for _, t := range callbacks.all {
		a.callbacks[t] = NewCall(cmp.Or(signatures[t], t.Signature()))
	}
	for _, rule := range a.Config.Callbacks {
		asFunction := &config.Function{Types: rule.Types, Strings: rule.Strings, Slices: rule.Slices, Params: rule.Params, Doc: rule.Doc}
		line := ruleLine("callback", "", &rule.Origin)
		var calls []*Call
		for _, h := range callbacks.match(&a.Problems, line, "match", rule.Match) {
			calls = append(calls, a.callbacks[h.symbol])
			a.applyToCall(asFunction, h.at, &h.symbol.Symbol, a.callbacks[h.symbol])
			a.applyOnPanic(rule, h)
		}
		if len(calls) > 0 {
			a.reportAbsentParams(asFunction, line, calls)
		}
	}
}

// PanicResult is what C gets from a Go callback that panics, if its arguments meet the conditions.
type PanicResult struct {
	Value Number
	When  []Condition
}

func (a applier) applyOnPanic(rule *config.Callback, h hit[*symbols.Type]) {
	at, whenAt := h.at.With("on_panic"), h.at.With("on_panic_when")
	if rule.OnPanic == "" {
		if len(rule.OnPanicWhen) > 0 {
			a.Problems.Refuse(whenAt, "on_panic_when needs on_panic")
		}
		return
	}
	if when, ok := a.readConditions(whenAt, rule.OnPanicWhen); ok {
		a.callbacks[h.symbol].OnPanic = PanicResult{a.readNumber(at, rule.OnPanic), when}
		a.about(&h.symbol.Symbol).sayOn("on panic", "on panic "+rule.OnPanic, at)
	}
}
