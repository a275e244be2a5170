package lower

import (
	"cmp"

	"github.com/ucxgen/ucxgen/gobind"
)

// planCallback lets Go call through a function pointer, and make one from a func.
func (p planner) planCallback(t *Type) {
	t.Call = p.Facts.Callback(t.Origin)
	format := formatIn(t.Call.Signature)
	if format >= 0 {
		t.Call = withListAsPointer(t.Call, format)
	}
	s := t.Call.Signature
	reason := cmp.Or(p.whyNotPassable(s), p.whyVectorIsAmbiguous(s, nil))
	if s.Variadic {
		reason = "is variadic"
	} else if s.Convention != "" {
		reason = "uses the " + s.Convention + " calling convention"
	}
	if reason != "" {
		t.Notes = append(t.Notes, "Go can neither call nor make one, because it "+reason+".")
		t.Found("address only: " + reason)
		return
	}
	call := p.planSignature(t.Call, towardsC)
	call.Name, call.Callee = "Call", gobind.CalleeReceiver
	t.Named.Callback = &gobind.Callback{Call: call, Free: "Free", New: p.planSignature(t.Call, towardsGo)}
	if format >= 0 {
		p.planFormatted(t, format)
	}
}
