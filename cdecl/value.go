package cdecl

import "math/big"

// ValueKind says which field of a Value holds it.
type ValueKind uint8

// The kinds of value.
const (
	ValueInt    ValueKind = iota // an integer, or a pointer made from one
	ValueFloat                   // exactly representable as a float64
	ValueString                  // a string literal
)

// Value is a constant.
type Value struct {
	Kind ValueKind

	// Type is the expression's type. A cast keeps the typedef or enum that it
	// names, so ((handle_t)1) has type handle_t.
	Type *Type

	Int    *big.Int // within the range of Type; a pointer is unsigned
	Float  float64
	String string // without the final NUL; a wide string is in UTF-8
}

// Op is the operation of an Expr.
type Op uint8

// The operations.
const (
	OpConst   Op = iota // Int
	OpParam             // the parameter at index Param
	OpConvert           // Args[0] converted to Type
	OpUnary             // Operator is one of - ~ !
	OpBinary            // Operator is an arithmetic, bitwise, comparison or logical one
	OpChoose            // Args[0] ? Args[1] : Args[2]
)

// Expr is an integer expression of a function's parameters that has no side
// effects and reads no memory. Every conversion is explicit, C's promotions
// too, so both operands of an arithmetic, bitwise or comparison operator have
// the same size and sign. A pointer appears only as a parameter, constant or
// result, converted from or to an integer. Constant subexpressions are folded.
type Expr struct {
	Op       Op
	Type     *Type // an integer of at most 8 bytes, an enum, _Bool or a pointer
	Operator string
	Args     []*Expr
	Int      *big.Int
	Param    int
}
