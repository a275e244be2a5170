package cdecl

// Literal is the value that a list in braces gives to a type.
type Literal struct {
	Type *Type

	// Parts are what the list sets, in its order; all else is zero. None overlaps another.
	Parts []*Part

	// Varies says why Parts is empty and only C can work the value out, in words
	// that finish "it ...", such as "calls a function".
	Varies string

	// Misfit says why the list cannot initialize Type at all.
	Misfit string
}

// Part is a scalar or a string within a Literal.
type Part struct {
	Path       string // such as "origin.x" or "rgb[2]"; empty if the Literal is a scalar
	Offset     int64
	Bit, Width int // of a bit-field, as in a Member

	// Value has the part's type. A string is either the start of an array of
	// chars, or what a pointer points to.
	Value Value
}
