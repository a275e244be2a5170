// Package cdecl describes what a set of C headers declares, as gcc sees it on
// one target: types, layouts, values, positions and comments. It holds facts
// only, and nothing here depends on Go or on how the headers were parsed.
package cdecl

import "github.com/ucxgen/ucxgen/diag"

// Unit is one translation unit. Each list is in source order and holds each
// entity once, however often it was declared.
type Unit struct {
	Target Target
	Files  []*File // every header read, in order of first inclusion

	Records   []*Record // incomplete, anonymous and nested ones too
	Enums     []*Enum   // likewise
	Typedefs  []*Typedef
	Functions []*Function
	Variables []*Variable
	Macros    []*Macro // only those of Own files that are still defined at the end
}

// File is a header.
type File struct {
	Path   string // where it was read from
	Name   string // how an #include names it, such as "sys/epoll.h"; the same on any machine
	Own    bool   // part of the library being bound, rather than something it depends on
	Digest string // hex SHA-256 of the text without its BOM and carriage returns; Own files only
}

// Decl is what all declarations have.
type Decl struct {
	Name string // for a record or enum the tag, which may be empty
	File *File
	Pos  diag.Pos // of the name; for a record or enum, in its definition if it has one

	// Comment is the comment that documents the declaration, delimiters
	// included, as valid UTF-8 with \n line ends. Consecutive // lines are one
	// comment. Only Own files have comments.
	Comment string

	Deprecated  bool
	Deprecation string // the message of the deprecated attribute
}

// Typedef is a name for a type.
type Typedef struct {
	Decl
	Type  *Type
	Align int64 // set by an aligned attribute; 0 if that of Type
}

// Record is a struct or union.
type Record struct {
	Decl
	Union       bool
	Complete    bool
	Size, Align int64
	Members     []*Member

	// Unsupported says why the members cannot be described exactly, as with
	// scalar_storage_order. Size and Align are still right.
	Unsupported string
}

// Member is one member of a record. Name is empty for an anonymous struct or
// union, and for a bit-field that only pads.
type Member struct {
	Decl
	Type   *Type
	Offset int64 // in bytes; for a bit-field, of the byte that holds its lowest bit

	BitField bool
	Bit      int // of the lowest bit within that byte, 0 to 7
	Width    int
}

// Enum is an enumeration.
type Enum struct {
	Decl
	Int         *Type // the integer type that holds it; nil if it is never defined
	Enumerators []*Enumerator
}

// Enumerator is one constant of an enumeration.
type Enumerator struct {
	Decl
	Value   Value
	Shifted bool // its initializer, once macros are expanded, contains <<
}

// Function is a declared or defined function.
type Function struct {
	Decl
	Signature *Signature
	Symbol    string // the linker's name: Name, unless an asm label gives another
	Static    bool
	Defined   bool // the headers hold its body

	// Spelled is the identifier that stands in the source where the name is
	// declared. It differs from Name if an object-like macro renamed it there.
	Spelled string

	// Body is set if the body only returns one expression that Expr can hold,
	// converted to the result type.
	Body *Expr

	// Unavailable says why a call cannot compile, as with the error attribute.
	Unavailable string
}

// Variable is an object at file scope.
type Variable struct {
	Decl
	Type        *Type
	Symbol      string
	Static      bool
	Defined     bool // has an initializer or is a tentative definition
	ThreadLocal bool
	Value       *Value // of a const scalar or string with a constant initializer
}

// Macro is a preprocessor macro as it stands after the last header.
type Macro struct {
	Decl
	FunctionLike bool
	Params       []string
	Variadic     bool

	// Expression is false if the expansion is plainly none, as a statement is not.
	Expression bool

	// Value is set for an object-like macro that is a constant expression.
	Value *Value

	// Alias is set for an object-like macro that expands to one identifier,
	// perhaps in parentheses.
	Alias string

	// Signature is set if the caller gave one, or if the macro is function-like
	// and expands to a call of a declared function that takes each parameter,
	// perhaps in parentheses, as a whole argument.
	Signature *Signature

	// Body is set if there is a Signature and the expansion is an expression
	// that Expr can hold, converted to the result type.
	Body *Expr

	// Reason says why there is neither a Value nor a Signature, in words that
	// finish the sentence "skipped: ...", such as "expands to nothing".
	Reason string
}
