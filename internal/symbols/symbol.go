// Package symbols is the first stage after parsing. It turns a translation unit
// into one table of the things that a C programmer would name: each tag merged
// with its typedefs, and each function or constant with the macros of its name.
//
// Nothing changes a table once it is built.
package symbols

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

// Symbol is what types, constants and functions have in common.
type Symbol struct {
	Kind manifest.Kind

	// C is the spelling that programs use, such as "point_t". Also has the other
	// spellings that were merged into it, such as "struct point".
	C    string
	Also []string

	// Spellings are all the names by which a rule can match it, the bare tag too.
	Spellings []string

	// Stem is the identifier that its Go name is made from.
	Stem string

	Source *cdecl.Decl // nil for a type that a rule made

	// Unusable says why no config can bind it, such as "is declared but never defined".
	Unusable string

	// Yields marks a symbol that ucxgen has not always bound. Its name, and those
	// of the types that only it needs, give way to all others.
	Yields bool

	// Sentinel is the constant of which this is the form for arguments, NAME.arg.
	Sentinel *Constant
}

func newSymbol(kind manifest.Kind, c string, source *cdecl.Decl) Symbol {
	return Symbol{Kind: kind, C: c, Spellings: []string{c}, Stem: c, Source: source}
}

// Base returns s. It lets generic code take any kind of symbol.
func (s *Symbol) Base() *Symbol { return s }

// Own reports whether the library itself declares s, rather than libc or the like.
func (s *Symbol) Own() bool { return s.Source == nil || s.Source.File.Own }

func (s *Symbol) alsoSpelled(c string) {
	s.Also = append(s.Also, c)
	s.Spellings = append(s.Spellings, c)
}

// Class is the sort of Go type that a C type calls for.
type Class uint8

// The classes of type.
const (
	ClassRecord   Class = iota
	ClassHandle         // a uintptr that stands for a pointer
	ClassCallback       // likewise, for a function pointer
	ClassEnum
	ClassDefined // any other new type, as for typedef int id_t
	ClassAlias   // a second name for a type
)

// Type is a C type with all its spellings.
type Type struct {
	Symbol
	Package string // the name of the Go package whose table holds it
	Class   Class
	CType   *cdecl.Type // by its main spelling

	// Typedefs name the type. For a handle or callback, some may name a pointer to it.
	Typedefs []*cdecl.Typedef

	// PointerTypedef marks a type that exists only as a typedef of a pointer.
	PointerTypedef bool

	// Imported is the same type in the table of an imported package, which binds it.
	Imported *Type

	// Unnamed marks a type that C has no name for. Unless a rule made it, it is
	// called after Parent and the members or parameters in Path, as in
	// "struct outer.member". TypeOf is a C expression of the type, if there is one.
	Unnamed bool
	Parent  *Symbol
	Path    []string
	TypeOf  string

	Enumerators []*Constant
}

// Home returns t as the package that binds it has it.
func (t *Type) Home() *Type {
	if t.Imported != nil {
		return t.Imported
	}
	return t
}

// Record returns the struct or union of a ClassRecord.
func (t *Type) Record() *cdecl.Record { return t.CType.Underlying().Record }

// Signature returns the function type of a ClassCallback.
func (t *Type) Signature() *cdecl.Signature {
	u := t.CType.Underlying()
	if u.Kind == cdecl.KindPointer {
		u = u.Elem.Underlying()
	}
	return u.Signature
}

// Constant is an enumerator, a macro with a value, or a static const object.
type Constant struct {
	Symbol
	Value   cdecl.Value
	Enum    *Type     // the named enum that lists it
	AliasOf *Constant // for #define OLD_NAME NEW_NAME
	Shifted bool      // written with <<
	Object  bool      // a static const, which is no constant expression in C
}

// Function is something that Go reaches by calling: a C function, a macro or a variable.
type Function struct {
	Symbol
	Target
}

// Target is what a C program gets when it uses a function's name. One of Callee,
// Macro and Variable is set.
type Target struct {
	Callee   *cdecl.Function
	Macro    *cdecl.Macro
	Variable *cdecl.Variable

	Signature *cdecl.Signature // nil for a variable, and for a macro that has none
	Body      *cdecl.Expr      // set if it is one integer expression of its parameters

	// Operand is set if Signature comes from the type of a macro that is an expression.
	Operand *cdecl.Operand
}
