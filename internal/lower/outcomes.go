package lower

import (
	"math/big"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// planCodes notes the results of f that stand for another error number than their own.
func (p planner) planCodes(f *gobind.Func, call *rules.Call) {
	for _, code := range call.Codes {
		switch {
		case f.Failure != gobind.FailCode && f.Failure != gobind.FailValueCode || f.Status != nil:
			p.refuse(code.Result.At, `%s returns no error number: codes needs error = "code" or "value-code"`, f.CName)
		case code.Result.Int.Sign() == 0 || code.Result.Int.Sign() > 0 && f.Failure == gobind.FailValueCode ||
			!fits(code.Result.Int, gobind.Integer(f.Result.Slot.Size, true)):
			p.refuse(code.Result.At, "%s does not fail with %s", f.CName, code.Result.Text)
		case code.Errno.Int.Sign() <= 0 || code.Errno.Int.Cmp(big.NewInt(maxErrno)) > 0:
			p.refuse(code.Result.At, "%s is not an error number", code.Errno.Text)
		default:
			f.Codes = append(f.Codes, gobind.Code{Result: code.Result.Int.Int64(), Errno: code.Errno.Int.Int64()})
		}
	}
}

const maxErrno = 4095

// planPanicResult gives a Go callback the result that C gets if it panics.
func (p planner) planPanicResult(f *gobind.Func, call *rules.Call) {
	value := call.OnPanic.Value
	if value.Int == nil {
		return
	}
	if f.Result == nil {
		p.refuse(value.At, "%s returns nothing", f.CName)
		return
	}
	slot := f.Result.Slot
	storage := gobind.Integer(slot.Size, slot.Kind == gobind.SlotSigned || value.Int.Sign() < 0)
	isBit := slot.Kind == gobind.SlotBool && value.Int.Sign() >= 0 && value.Int.BitLen() <= 1
	isWord := isInteger(slot) || slot.Kind == gobind.SlotHandle || slot.Kind == gobind.SlotPointer
	if !isBit && (!isWord || !fits(value.Int, storage)) {
		p.refuse(value.At, "%s cannot return %s", f.CName, value.Text)
		return
	}
	when, ok := p.planConditions(call.OnPanic.When, p.operandsOf(f, call))
	if !ok {
		return
	}
	f.OnPanic = &gobind.PanicResult{Value: value.Int, Type: storage, When: when}
	note := "If a Go func panics and [OnCallbackPanic] has a handler, C gets " + value.Text
	var needed []string
	for _, c := range call.OnPanic.When {
		needed = append(needed, c.Value.Text+" in "+strings.Join(c.Path, "."))
	}
	if len(needed) > 0 {
		note += " given " + strings.Join(needed, " and ") + ", and otherwise zero"
	}
	p.decl.Notes = append(p.decl.Notes, note+".")
}
