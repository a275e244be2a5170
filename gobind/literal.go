package gobind

// LiteralPart is what an OpLiteral holds at one place. All else in it is zero.
type LiteralPart struct {
	CName  string // such as "origin.x"
	Offset int64

	// A number has Width bits, which start at Bit within the byte at Offset.
	Bit, Width int
	Bits       uint64

	// Where Width is 0 the part is Text, or with Pointer the address of that.
	Text    string
	Pointer bool
}
