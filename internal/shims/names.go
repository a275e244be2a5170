package shims

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
)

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
	declared.WriteString(shim.Instructions)
	if declared.Len() > 0 {
		code.WriteString("_" + shortHash(declared.String()))
	}
	return code.String()
}

func shortHash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:4])
}
