package gobind

import "slices"

// Route says in which registers and stack words the values of a shim or a
// dispatcher travel, so that Go can do its work with no C compiler.
type Route struct {
	Shim     *Shim
	Dispatch bool // Shim is a dispatcher, so C is the caller

	// Words fill the integer registers and then the stack. Floats fill the
	// floating-point registers.
	Words, Floats []Piece

	// The result is in Result's registers, or else in memory that the caller supplies.
	Result         []Piece
	ResultInMemory bool
}

// Piece is what one register or stack word holds.
type Piece struct {
	Kind  PieceKind
	Param int // the index in the shim's Params; unused for a result

	// Offset and Size say which bytes of a SlotWords these are.
	Offset, Size int64

	Float bool // it is in a floating-point register
}

// PieceKind is what a Piece holds of its value.
type PieceKind uint8

// The kinds of piece.
const (
	PieceUnused   PieceKind = iota
	PieceValue              // a scalar, or some bytes of a SlotWords
	PieceAddress            // the address of an out-parameter, or of a copy
	PiecePromoted           // a float as a double
)

// OnlyWords reports whether all that r passes and returns is in integer registers or on the stack.
func (r *Route) OnlyWords() bool {
	return len(r.Floats) == 0 && !r.ResultInMemory && !slices.ContainsFunc(r.Result, func(p Piece) bool { return p.Float })
}
