package cdecl

// Kind is the sort of a Type.
type Kind uint8

// The kinds of type.
const (
	KindVoid    Kind = iota
	KindBool         // _Bool
	KindInt          // of 1, 2, 4, 8 or 16 bytes
	KindFloat        // of any format
	KindComplex      // of Elem
	KindVector       // of Len times Elem
	KindVaList       // __builtin_va_list, which stays itself as a parameter
	KindPointer      // to Elem
	KindArray        // of Len times Elem; Len is -1 if not given
	KindFunc
	KindRecord
	KindEnum
	KindTypedef
)

// Type is a C type with its qualifiers. Types are immutable once parsed, and
// are not unique: compare what they point to, never the pointers.
type Type struct {
	Kind                    Kind
	Const, Volatile, Atomic bool

	// These change no value, so Declare leaves them out, but they do make another
	// type. The last two are for a pointer to a function with that attribute.
	Restrict, ToNoReturn, ToConstFunction bool

	// Name spells a type that is built in: "unsigned long", "_Bool",
	// "double _Complex". Plain "char" is distinct from both signed kinds.
	Name   string
	Signed bool // for KindInt

	// Size is set for the kinds from KindBool to KindPointer. Align is set for
	// those too, and for any other type whose alignment differs from the usual
	// one, as _Atomic can make it. Use Sizeof and Alignof to read them.
	Size, Align int64

	Elem      *Type
	Len       int64
	Signature *Signature
	Record    *Record
	Enum      *Enum
	Typedef   *Typedef
}

// Signature is the type of a function. Empty parentheses count as (void).
type Signature struct {
	Result   *Type
	Params   []*Param
	Variadic bool

	// Unprototyped is set for empty parentheses, through which C17 may pass any
	// arguments, with the default promotions.
	Unprototyped bool

	// Convention is the attribute that selects a calling convention other than
	// the target's usual one, such as "ms_abi".
	Convention string
}

// Param is a parameter. Its Type is as adjusted: an array or function, written
// out or through a typedef, has become a pointer.
type Param struct {
	Name  string // may be empty
	Type  *Type
	Array bool // it was written as an array
}

// Underlying returns t without its typedefs, whose qualifiers it drops.
func (t *Type) Underlying() *Type {
	for t.Kind == KindTypedef {
		t = t.Typedef.Type
	}
	return t
}

// IsConst reports whether t is const, directly or through a typedef.
func (t *Type) IsConst() bool {
	return t.Const || t.Kind == KindTypedef && t.Typedef.Type.IsConst()
}

// Integer returns the integer or _Bool type that represents t, or nil.
func (t *Type) Integer() *Type {
	switch u := t.Underlying(); u.Kind {
	case KindInt, KindBool:
		return u
	case KindEnum:
		return u.Enum.Int
	default:
		return nil
	}
}

// IsComplete reports whether objects of type t can exist.
func (t *Type) IsComplete() bool {
	switch u := t.Underlying(); u.Kind {
	case KindVoid, KindFunc:
		return false
	case KindArray:
		return u.Len >= 0
	case KindRecord:
		return u.Record.Complete
	case KindEnum:
		return u.Enum.Int != nil
	default:
		return true
	}
}

// Sizeof returns the size of t in bytes, which is 0 if t is incomplete.
func (t *Type) Sizeof() int64 {
	if !t.IsComplete() {
		return 0
	}
	switch u := t.Underlying(); u.Kind {
	case KindArray:
		return u.Len * u.Elem.Sizeof()
	case KindRecord:
		return u.Record.Size
	case KindEnum:
		return u.Enum.Int.Size
	default:
		return u.Size
	}
}

// Alignof returns the alignment of t in bytes, which is at least 1.
func (t *Type) Alignof() int64 {
	switch {
	case t.Align != 0:
		return t.Align
	case t.Kind == KindTypedef && t.Typedef.Align != 0:
		return t.Typedef.Align
	case t.Kind == KindTypedef:
		return t.Typedef.Type.Alignof()
	case t.Kind == KindArray:
		return t.Elem.Alignof()
	case t.Kind == KindRecord && t.Record.Complete:
		return t.Record.Align
	case t.Kind == KindEnum && t.Enum.Int != nil:
		return t.Enum.Int.Align
	default:
		return 1
	}
}
