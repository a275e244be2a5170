package cdecl

// Operand describes an object-like macro that is a valid expression, but not a
// constant that a Value can hold. C must work it out each time that it is used.
//
//	#define WORLD ((comm_t)&world)     Type comm_t, with the Address of world
//	#define errno (*errno_location())  Type int, an Lvalue, with Effects
//	#define TEAL  ((color){0, 9, 9})   Type color
//
// A function may return &(MACRO) for an Lvalue that is no BitField, and the
// value of any other. A macro has no Operand if its value might point into a
// compound literal, which would not outlive that function.
type Operand struct {
	// Type keeps the typedef that a cast, variable, member or result has, and an
	// Lvalue's qualifiers. An array stays an array, and a function is a pointer
	// to it. The type is void for a call that gives nothing, and can be otherwise
	// incomplete only for an Lvalue.
	Type *Type

	// Lvalue is set if the macro stands for an object that outlasts the
	// expression, so not for a compound literal or a part of one.
	Lvalue   bool
	BitField bool // the Lvalue has no address

	// Effects is set if the expression calls a function or assigns.
	Effects bool

	// Address is set if the linker settles the value, which is then a pointer and
	// the same at every use. For an Lvalue it is instead where the object is.
	Address *Address
}

// Address is that of a function, or a place within a variable that is not
// thread-local. One of the two is set.
type Address struct {
	Function *Function
	Variable *Variable
	Offset   int64 // in bytes
}
