package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

// goSlot returns the Go type of a slot where there is no cgo.
func goSlot(s gobind.Slot) *jen.Statement {
	if s.Kind == gobind.SlotPointer {
		return jen.Op("*").Byte()
	}
	_, name := slotNames(s)
	return jen.Id(goName(name))
}

// registerType returns the type by which purego knows the register of a piece.
func registerType(piece gobind.Piece) *jen.Statement {
	if piece.Float {
		return jen.Float64()
	}
	return jen.Uintptr()
}

func resultRegister(i int) string { return "R" + strconv.Itoa(i) }

// resultRegisters returns a struct that is returned just as the route's result is.
func resultRegisters(route *gobind.Route) *jen.Statement {
	if route.ResultInMemory {
		return jen.Struct(jen.Id(resultRegister(0)).Index(number(route.Shim.Result.Slot.Size)).Byte())
	}
	var fields []jen.Code
	for i, piece := range route.Result {
		fields = append(fields, jen.Id(resultRegister(i)).Add(registerType(piece)))
	}
	return jen.Struct(fields...)
}

// pack returns what a register holds of x: a value of the register's type, or an unsafe.Pointer.
func pack(piece gobind.Piece, slot gobind.Slot, x jen.Code) (register *jen.Statement, isPointer bool) {
	switch {
	case piece.Kind == gobind.PieceAddress:
		return unsafePointer(addressOf(x)), true
	case slot.Kind == gobind.SlotPointer:
		return unsafePointer(x), true
	case slot.Kind == gobind.SlotBool:
		x = call("ucxgenNumber", x)
	case slot.Kind == gobind.SlotWords:
		word := jen.Add(x).Index(number(piece.Offset / gobind.WordSize))
		if shift := 8 * (piece.Offset % gobind.WordSize); shift > 0 {
			word.Op(">>").Add(number(shift))
		}
		x = word
	case slot.Kind != gobind.SlotFloat:
	case slot.Size == 4 && piece.Kind != gobind.PiecePromoted:
		x = jen.Uint64().Call(jen.Qual("math", "Float32bits").Call(x))
	case piece.Float:
		return jen.Float64().Call(x), false
	default:
		x = jen.Qual("math", "Float64bits").Call(jen.Float64().Call(x))
	}
	if piece.Float {
		return jen.Qual("math", "Float64frombits").Call(x), false
	}
	return jen.Uintptr().Call(x), false
}

// unpackPiece returns a statement that stores a register's piece in x, which starts as zero.
// What lies in a register above a narrow value is garbage.
func unpackPiece(piece gobind.Piece, slot gobind.Slot, x, register jen.Code) jen.Code {
	bits := register
	if piece.Float {
		bits = jen.Qual("math", "Float64bits").Call(register)
	}
	set := func(value jen.Code) jen.Code { return jen.Add(x).Op("=").Add(value) }
	switch {
	case piece.Kind == gobind.PieceAddress:
		return call("copy", call("ucxgenBytes", addressOf(x)), jen.Id("ucxgenView").Types(jen.Byte()).Call(call("ucxgenPointer", register), number(slot.Size)))
	case slot.Kind == gobind.SlotPointer:
		return set(jen.Parens(goSlot(slot)).Call(call("ucxgenPointer", register)))
	case slot.Kind == gobind.SlotBool:
		return set(jen.Uint8().Call(bits).Op("!=").Lit(0))
	case slot.Kind == gobind.SlotFloat && slot.Size == 4:
		return set(jen.Qual("math", "Float32frombits").Call(jen.Uint32().Call(bits)))
	case slot.Kind == gobind.SlotFloat:
		return set(jen.Qual("math", "Float64frombits").Call(jen.Uint64().Call(bits)))
	case slot.Kind != gobind.SlotWords:
		return set(goSlot(slot).Call(bits))
	}
	word := jen.Add(x).Index(number(piece.Offset / gobind.WordSize))
	if piece.Size == gobind.WordSize {
		return word.Op("=").Uint64().Call(bits)
	}
	return word.Op("|=").Uint64().Call(jen.Uint32().Call(bits)).Op("<<").Add(number(8 * (piece.Offset % gobind.WordSize)))
}
