package rules

import "slices"

// Code is a result that stands for another error number than its own.
type Code struct {
	Result, Errno Number
}

// applyCodes adds to a call's codes, and replaces those for the same results.
func (a applier) applyCodes(codes map[string]string, at Line, general *General, call *Call) {
	for _, result := range sortedKeys(codes) {
		at := at.With("codes." + result)
		code := Code{a.readNumber(at, result), a.readNumber(at, codes[result])}
		if code.Result.Int == nil || code.Errno.Int == nil {
			continue
		}
		call.Codes = append(slices.DeleteFunc(call.Codes, func(c Code) bool { return c.Result.Int.Cmp(code.Result.Int) == 0 }), code)
		general.say("code "+result+" is "+code.Errno.Text, at)
	}
}
