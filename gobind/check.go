package gobind

import "math/big"

// Check is something that a stub verifies of a parameter, in a checked build only.
type Check struct {
	Kind  CheckKind
	Param *Value

	// For CheckElements. Count is nil for one element, or for all of a slice.
	Elements *Inspection
	Count    *Operand
	When     []Condition
}

// CheckKind is what a Check requires.
type CheckKind uint8

// The kinds of check.
const (
	CheckNonNull  CheckKind = iota // it is neither nil nor a zero handle
	CheckPinned                    // it is not unpinned Go memory
	CheckObject                    // the whole Go object that it points into holds no unpinned Go pointer
	CheckElements                  // nor does what it points to, nor what that leads to
)

// Inspection says where the pointers lie in a value of one type.
type Inspection struct {
	Type  *Type
	Parts []Part
}

// Part is a pointer or an array within an inspected value.
type Part struct {
	CName   string // for messages, as in "node.next"
	Offset  int64
	Pointer bool // otherwise the elements themselves lie at Offset

	// Elements is nil if they hold no pointers, or if their type is unknown.
	// There are Len of them, unless Count says how many.
	Elements *Inspection
	Len      int64
	Count    *Operand

	When []Condition // C uses the part only if all of them hold
}

// Operand is an integer that a check reads. It is Param, or lies at Offset in
// what Param points to, or with no Param at Offset in the inspected value.
type Operand struct {
	Param  *Value
	Offset int64
	Type   *Type
}

// Condition holds if Operand equals Value, or with Flags if it has all its bits.
type Condition struct {
	Operand Operand
	Value   *big.Int
	Flags   bool
}

// PanicResult is what C gets from a Go callback that panics.
type PanicResult struct {
	Value *big.Int
	Type  *Type       // an integer of the result's size
	When  []Condition // unless all hold of the arguments, C gets zero
}
