package cdecl

import (
	"strconv"
	"strings"
)

// Unnamed stands in a spelling for the tag of a record or enum that has none.
// A spelling that contains it is for people to read, and is not valid C.
const Unnamed = "{...}"

// Spelling returns "struct tag" or "union tag".
func (r *Record) Spelling() string {
	if r.Union {
		return tagged("union", r.Name)
	}
	return tagged("struct", r.Name)
}

// Spelling returns "enum tag".
func (e *Enum) Spelling() string { return tagged("enum", e.Name) }

func tagged(keyword, tag string) string {
	if tag == "" {
		tag = Unnamed
	}
	return keyword + " " + tag
}

// String returns t as a cast would spell it.
func (t *Type) String() string { return t.Declare("") }

// Declare returns the C declaration of name as a t, without the semicolon.
func (t *Type) Declare(name string) string {
	switch t.Kind {
	case KindPointer:
		name = "*" + strings.TrimSpace(t.qualifiers()+name)
		if t.Elem.Kind == KindArray || t.Elem.Kind == KindFunc {
			name = "(" + name + ")"
		}
		return t.Elem.Declare(name)
	case KindArray:
		if t.Len < 0 {
			return t.Elem.Declare(name + "[]")
		}
		return t.Elem.Declare(name + "[" + strconv.FormatInt(t.Len, 10) + "]")
	case KindFunc:
		return t.Signature.Declare(name)
	default:
		return strings.TrimSpace(t.qualifiers() + t.specifier() + " " + name)
	}
}

func (t *Type) specifier() string {
	switch t.Kind {
	case KindVoid:
		return "void"
	case KindVaList:
		return "__builtin_va_list"
	case KindVector:
		return t.Elem.String() + " __attribute__((vector_size(" + strconv.FormatInt(t.Size, 10) + ")))"
	case KindRecord:
		return t.Record.Spelling()
	case KindEnum:
		return t.Enum.Spelling()
	case KindTypedef:
		return t.Typedef.Name
	default:
		return t.Name
	}
}

func (t *Type) qualifiers() string {
	s := ""
	if t.Const {
		s += "const "
	}
	if t.Volatile {
		s += "volatile "
	}
	if t.Atomic {
		s += "_Atomic "
	}
	return s
}

// Declare returns the prototype of a function called name, without the semicolon.
func (s *Signature) Declare(name string) string {
	params := make([]string, 0, len(s.Params)+1)
	for _, p := range s.Params {
		params = append(params, p.Type.Declare(p.Name))
	}
	switch {
	case s.Variadic:
		params = append(params, "...")
	case len(params) == 0:
		params = append(params, "void")
	}
	return s.Result.Declare(name + "(" + strings.Join(params, ", ") + ")")
}
