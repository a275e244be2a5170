package sema

import "github.com/ucxgen/ucxgen/cdecl"

// compatible reports whether a and b may be the types of one thing.
func (c *Checker) compatible(a, b *cdecl.Type) bool {
	return qualifiersOf(a) == qualifiersOf(b) && c.alike(a, b)
}

// alike is compatible, less the outermost qualifiers.
func (c *Checker) alike(a, b *cdecl.Type) bool {
	a, b = a.Underlying(), b.Underlying()
	if a.Kind != b.Kind {
		// An enum is compatible with the integer type that holds it.
		return a.Integer() != nil && b.Integer() != nil && a.Integer().Name == b.Integer().Name
	}
	switch a.Kind {
	case cdecl.KindPointer:
		return c.compatible(a.Elem, b.Elem)
	case cdecl.KindArray, cdecl.KindVector:
		return (a.Len == b.Len || a.Len < 0 || b.Len < 0) && c.alike(a.Elem, b.Elem)
	case cdecl.KindFunc:
		return c.alikeSignatures(a.Signature, b.Signature)
	default:
		return a.Name == b.Name && a.Record == b.Record && a.Enum == b.Enum
	}
}

func (c *Checker) alikeSignatures(a, b *cdecl.Signature) bool {
	pair := [2]*cdecl.Signature{a, b}
	if a == b || c.knownAlike[pair] {
		return true
	}
	if !c.alike(a.Result, b.Result) {
		return false
	}
	if a.Unprototyped || b.Unprototyped {
		return true
	}
	if len(a.Params) != len(b.Params) || a.Variadic != b.Variadic {
		return false
	}
	for i, param := range a.Params {
		if other := b.Params[i].Type; !c.alike(param.Type, other) && !isUnion(param.Type) && !isUnion(other) {
			return false
		}
	}
	c.knownAlike[pair] = true // or nested typedefs could take exponential time
	return true
}

// isUnion lets through what may be a transparent union, which we do not track.
func isUnion(t *cdecl.Type) bool {
	record := t.Underlying().Record
	return record != nil && record.Union
}
