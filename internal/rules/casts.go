package rules

import "github.com/ucxgen/ucxgen/cdecl"

// contradiction says why a macro cannot give the result that a signature claims,
// or returns "". The shim would convert it without a word.
func contradiction(macro *cdecl.Macro, s *cdecl.Signature) string {
	switch {
	case macro == nil:
	case macro.Cast != nil && !convertsFaithfully(macro.Cast, s.Result):
		return "is cast to " + macro.Cast.String()
	case macro.Literal != nil && macro.Literal.Misfit != "" && macro.Literal.Type.String() == s.Result.String():
		return macro.Literal.Misfit
	}
	return ""
}

// convertsFaithfully reports whether every value of one type means the same in another.
func convertsFaithfully(from, to *cdecl.Type) bool {
	f, t := from.Underlying(), to.Underlying()
	isWord := func(c *cdecl.Type) bool { return c.Kind == cdecl.KindInt && c.Size == max(f.Size, t.Size) }
	switch fromInt, toInt := f.Integer(), t.Integer(); {
	case t.Kind == cdecl.KindVoid: // which drops the value
		return true
	case t.Kind == cdecl.KindBool: // which tests it
		return fromInt != nil || f.Kind == cdecl.KindPointer
	case f.Kind == cdecl.KindPointer && t.Kind == cdecl.KindPointer:
		return f.Elem.Underlying().Kind == cdecl.KindVoid || t.Elem.Underlying().Kind == cdecl.KindVoid || sameType(f.Elem, t.Elem)
	case f.Kind == cdecl.KindPointer || t.Kind == cdecl.KindPointer:
		return isWord(f) || isWord(t)
	case f.Kind == cdecl.KindEnum && t.Kind == cdecl.KindEnum:
		return f.Enum == t.Enum
	case fromInt != nil && toInt != nil:
		// The compiler chooses the sign of an enum, and of a plain char.
		signless := f.Kind != cdecl.KindInt || t.Kind == cdecl.KindEnum || f.Name == "char" || t.Name == "char"
		return toInt.Size >= fromInt.Size && (signless || toInt.Signed == fromInt.Signed || toInt.Signed && toInt.Size > fromInt.Size)
	case fromInt != nil && t.Kind == cdecl.KindFloat:
		return t.Size > fromInt.Size
	case f.Kind == cdecl.KindFloat && t.Kind == cdecl.KindFloat:
		return t.Size >= f.Size
	}
	return sameType(f, t)
}

// sameType reports whether two types are laid out alike and name the same tags.
func sameType(a, b *cdecl.Type) bool {
	a, b = a.Underlying(), b.Underlying()
	switch {
	case a.Integer() != nil && b.Integer() != nil:
		return a.Sizeof() == b.Sizeof()
	case a.Kind != b.Kind:
		return false
	case a.Kind == cdecl.KindRecord: // a tag that only macros mention is declared anew in each
		return a.Record == b.Record || a.Record.Name != "" && a.Record.Name == b.Record.Name
	case a.Kind == cdecl.KindFunc:
		return len(a.Signature.Params) == len(b.Signature.Params) && sameType(a.Signature.Result, b.Signature.Result)
	}
	return a.Sizeof() == b.Sizeof() && (a.Elem == nil || sameType(a.Elem, b.Elem))
}
