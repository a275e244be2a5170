package lower

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

func slotKind(t *cdecl.Type) gobind.SlotKind {
	u, integer := t.Underlying(), t.Integer()
	switch {
	case u.Kind == cdecl.KindVoid:
		return gobind.SlotVoid
	case u.Kind == cdecl.KindBool:
		return gobind.SlotBool
	case u.Kind == cdecl.KindPointer:
		return gobind.SlotPointer
	case u.Kind == cdecl.KindFloat && scalarType(u).Kind == gobind.KindFloat:
		return gobind.SlotFloat
	case integer == nil || integer.Size > gobind.WordSize:
		return gobind.SlotWords
	case integer.Signed:
		return gobind.SlotSigned
	}
	return gobind.SlotUnsigned
}

// planShim describes the C side of f. A function converts its arguments itself,
// but a macro has to be given them in their exact types.
func (l *lowering) planShim(f *gobind.Func, s *cdecl.Signature, exactTypes bool) *gobind.Shim {
	value := func(v *gobind.Value, t *cdecl.Type) gobind.ShimValue {
		sv := gobind.ShimValue{Slot: v.Slot, Out: v.Out, In: v.Out && len(v.Counts) > 0}
		if v.Out {
			sv.Align = t.Underlying().Elem.Alignof()
		}
		if spelled := t.String(); v.Slot.Kind == gobind.SlotWords && !v.Out {
			sv.CType = l.byValueType(t)
		} else if exactTypes && !strings.Contains(spelled, cdecl.Unnamed) {
			sv.CType = spelled
		}
		return sv
	}
	shim := &gobind.Shim{Errno: f.Failure != gobind.FailNever && f.Status == nil}
	for i, arg := range f.Args {
		shim.Params = append(shim.Params, value(arg, s.Params[i].Type))
	}
	if f.Result != nil {
		shim.Result = value(f.Result, s.Result)
	}
	return shim
}

// addShim names a shim. Those that take an address are named for their
// signature, so that all the functions with that signature share one.
func (l *lowering) addShim(shim *gobind.Shim, cName string) *gobind.Shim {
	switch {
	case shim.Target != "":
		shim.Name = "use_" + strings.Map(asciiWord, cName)
		for l.shims[shim.Name] != nil {
			shim.Name += "_"
		}
	case shim.NoCall:
		shim.Name = "address_" + signatureCode(shim)
	default:
		widenIntegers(shim)
		shim.Name = "call_" + signatureCode(shim)
	}
	namesType := func(v gobind.ShimValue) bool { return v.CType != "" }
	shim.Inline = shim.Target == "" && !shim.Errno && !namesType(shim.Result) && !slices.ContainsFunc(shim.Params, namesType)
	return l.share(shim, &l.pkg.C.Shims)
}

// widenIntegers lets more functions share a shim, which shortens the build. On
// both targets an integer argument has a register or a stack word to itself, so
// the callee cannot tell it from its value extended to a word.
func widenIntegers(shim *gobind.Shim) {
	for i, p := range shim.Params {
		if !p.Out && (p.Slot.Kind == gobind.SlotSigned || p.Slot.Kind == gobind.SlotUnsigned) {
			shim.Params[i] = gobind.ShimValue{Slot: gobind.Slot{Kind: gobind.SlotUnsigned, Size: gobind.WordSize}}
		}
	}
}

func (l *lowering) addDispatcher(shim *gobind.Shim) *gobind.Shim {
	shim.Name = "dispatch_" + signatureCode(shim)
	return l.share(shim, &l.pkg.C.Dispatchers)
}

func (l *lowering) share(shim *gobind.Shim, list *[]*gobind.Shim) *gobind.Shim {
	if l.shims[shim.Name] == nil {
		l.shims[shim.Name], *list = shim, append(*list, shim)
	}
	return l.shims[shim.Name]
}

func asciiWord(r rune) rune {
	if r > 'z' || r < '0' {
		return '_'
	}
	return r
}

// signatureCode spells a signature with a letter for each value, the result
// first: "i_poL" is int (pointer, unsigned long *).
func signatureCode(shim *gobind.Shim) string {
	var code, declared strings.Builder
	for i, v := range append([]gobind.ShimValue{shim.Result}, shim.Params...) {
		if v.In {
			code.WriteByte('u')
		} else if v.Out {
			code.WriteByte('o')
		}
		log := bits.TrailingZeros64(uint64(v.Slot.Size))
		switch v.Slot.Kind {
		case gobind.SlotSigned:
			code.WriteByte("csil"[log])
		case gobind.SlotUnsigned, gobind.SlotHandle: // both travel in one register
			code.WriteByte("CSIL"[log])
		case gobind.SlotFloat:
			code.WriteByte("--fd"[log])
		case gobind.SlotWords:
			code.WriteByte('w')
			fmt.Fprintln(&declared, v.CType, v.Slot.Size)
		case gobind.SlotVoid:
			code.WriteByte('v')
		case gobind.SlotBool:
			code.WriteByte('b')
		case gobind.SlotPointer:
			code.WriteByte('p')
		}
		if v.Align > gobind.WordSize {
			fmt.Fprintln(&declared, i, v.Align)
		}
		if i == 0 {
			code.WriteByte('_')
		}
	}
	if shim.Variadic > 0 {
		code.WriteString("_va" + strconv.Itoa(shim.Variadic))
	}
	if shim.Errno {
		code.WriteString("_errno")
	}
	if declared.Len() > 0 {
		code.WriteString("_" + shortHash(declared.String()))
	}
	return code.String()
}

func shortHash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:4])
}
