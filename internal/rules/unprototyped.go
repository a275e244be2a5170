package rules

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// givenSignatures returns the signatures that rules give to function pointer types
// with empty parentheses. It adds the unnamed types within them to the table.
func (a applier) givenSignatures(read map[*config.Callback]Signature) map[*symbols.Type]*cdecl.Signature {
	signatures := map[*symbols.Type]*cdecl.Signature{}
	for _, rule := range a.Config.Callbacks {
		if rule.Signature == "" {
			continue
		}
		callbacks := a.typeIndex("function pointer type", symbols.ClassCallback)
		// applyCallbackRules reports what matches nothing.
		for _, h := range callbacks.match(new(Problems), ruleLine("callback", "", &rule.Origin), "match", rule.Match) {
			t, at, given := h.symbol, h.at.With("signature"), read[rule]
			switch declared := t.Signature(); {
			case given.Type == nil:
				a.Problems.Unmatched(at, "cannot read the signature %q: %v", rule.Signature, given.Err)
			case !declared.Unprototyped:
				a.Problems.Unmatched(at, "%s lists its parameters, so it has its signature; use types to change a type", t.C)
			case given.Type.Variadic:
				a.Problems.Refuse(at, "a signature must list every parameter")
			case !sameType(given.Type.Result, declared.Result):
				a.Problems.Refuse(at, "%s returns %s, not %s", t.C, declared.Result, given.Type.Result)
			case promoted(given.Type) != nil:
				a.Problems.Refuse(at, "C never passes a %s through empty parentheses: write int for a narrower integer, and double for a float", promoted(given.Type))
			default:
				signature := *given.Type
				signature.Result, signature.Convention = declared.Result, declared.Convention
				signatures[t] = &signature
				a.about(&t.Symbol).say("signature "+rule.Signature, at)
				a.extension.AddSignature(&t.Symbol, &signature)
			}
		}
	}
	return signatures
}

// promoted returns the type of a parameter that C widens where it has no prototype, or nil.
func promoted(s *cdecl.Signature) *cdecl.Type {
	const intSize = 4
	for _, p := range s.Params {
		if p.Type.Integer() != nil && p.Type.Sizeof() < intSize || p.Type.Underlying().Name == "float" {
			return p.Type
		}
	}
	return nil
}
