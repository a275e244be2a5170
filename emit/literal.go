package emit

import (
	"math/big"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

// literalBody returns statements that build and return the value of an OpLiteral.
// They go by offset, since not every member is a field in Go.
func (f *goFile) literalBody(e *gobind.Expr) []jen.Code {
	const name = "ucxgenValue"
	body := []jen.Code{jen.Var().Id(name).Add(f.typ(e.Type))}
	for _, part := range e.Parts {
		place := jen.Qual("unsafe", "Add").Call(unsafePointer(addressOf(jen.Id(name))), number(part.Offset))
		var store *jen.Statement
		switch {
		case part.Width > 0:
			bits := new(big.Int).SetUint64(part.Bits)
			store = call("ucxgenSetBits", place, number(part.Bit), number(part.Width), integer(bits, bits.BitLen() > 24))
		case part.Pointer:
			store = call("ucxgenStore", place, jen.Qual("unsafe", "StringData").Call(jen.Lit(part.Text+"\x00")))
		default:
			store = call("copy", call("ucxgenBytes", addressOf(jen.Id(name))).Index(number(part.Offset), jen.Empty()), jen.Lit(part.Text))
		}
		if part.CName != "" {
			store.Comment(part.CName)
		}
		body = append(body, store)
	}
	return append(body, jen.Return(jen.Id(name)))
}
