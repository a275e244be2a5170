package lower

import (
	"math/big"
	"slices"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// Go aborts if it finds an address below lowestPointer in a pointer variable. Such
// a sentinel is held as a stand-in, with standInBit set, until the call into C.
// No memory has that address, so a stand-in that reaches C otherwise is never
// taken for data. emit/support/sentinel.go has the same two numbers.
const (
	lowestPointer = 4096
	standInBit    = 1 << 63
)

// planSentinels plans the functions that give sentinels as Go pointers, once all
// the parameters are known, and marks those that may then get a stand-in.
func (api *API) planSentinels() {
	params := api.pointerParams()
	for _, f := range api.Funcs {
		if f.Sentinel == nil {
			continue
		}
		result := planner{api, &f.Decl}.plainValue(f.Origin.Signature.Result, rules.Retype{}, "")
		if !slices.ContainsFunc(params, func(p *gobind.Value) bool { return samePointer(p.Type, result.Type) }) {
			f.Skipped = "fits no parameter"
			continue
		}
		address := BitPattern(f.Sentinel.Value.Int)
		if 0 < address && address < lowestPointer {
			address |= standInBit
			f.Notes = append(f.Notes, "Go cannot hold so low an address in a pointer, so this is a stand-in, which this package's functions replace "+
				"when it is an argument. To store the value in memory that C reads, or to compare it with what C gives, use the constant.")
			if f.Facts.Choice == rules.Wanted {
				api.standIns = append(api.standIns, result.Type)
			}
		}
		body := &gobind.Expr{Op: gobind.OpConst, Type: result.Type, Int: new(big.Int).SetUint64(address)}
		f.Out = &gobind.Func{CName: f.C, Result: result, Body: body}
	}
	for _, p := range params {
		// C converts any sentinel to a void pointer.
		if slices.ContainsFunc(api.standIns, func(t *gobind.Type) bool { return p.Type == gobind.UnsafePointer || samePointer(p.Type, t) }) {
			p.TakesStandIn, p.Slot.Kind = true, gobind.SlotHandle
		}
	}
}

// pointerParams returns the parameters through which Go passes a plain pointer to C.
func (api *API) pointerParams() []*gobind.Value {
	var params []*gobind.Value
	for _, f := range api.Funcs {
		if f.Out != nil && f.Facts.Choice == rules.Wanted {
			params = append(params, f.Out.Params()...)
		}
	}
	for _, t := range api.Types {
		if callback := t.Named.Callback; callback != nil {
			params = append(params, callback.Call.Params()...)
		}
	}
	return slices.DeleteFunc(params, func(p *gobind.Value) bool { return p.Role != gobind.RolePlain || p.Slot.Kind != gobind.SlotPointer })
}

func samePointer(a, b *gobind.Type) bool {
	return a.Kind == b.Kind && a.Name == b.Name && a.Named == b.Named && a.Len == b.Len && (a.Elem == nil || samePointer(a.Elem, b.Elem))
}
