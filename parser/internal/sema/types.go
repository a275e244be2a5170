package sema

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// maxTypeDepth bounds the pointers, arrays, functions and typedefs that make up a type.
const maxTypeDepth = 1000

// specifiedType returns the type that the declarators of d start from.
func (c *Checker) specifiedType(d *syntax.Declaration) *cdecl.Type {
	var t *cdecl.Type
	switch {
	case d.Name != nil:
		e := c.lookup(d.Name.Text)
		if e.unread != nil {
			e.unread.blocks(d.Name, d.Name.Text)
		}
		if t = e.typeName; t == nil {
			fail(d.Name, "unknown type name %q", d.Name.Text)
		}
	case d.Record != nil:
		t = c.record(d.Record)
	case d.Enum != nil:
		t = c.enum(d.Enum)
	case d.OfExpr != nil:
		t = c.typeOf(c.evaluate(d.OfExpr))
	case d.OfType != nil:
		t = c.typeName(d.OfType)
	default:
		if i := slices.IndexFunc(d.Attributes, func(a syntax.Attribute) bool { return a.Name == syntax.Unreadable }); i >= 0 {
			unsupported(d.Attributes[i].At, "%s", d.Attributes[i].Why)
		}
		return c.qualify(c.basicType(d.Keywords, d.First), d.Qualifiers)
	}
	if len(d.Keywords) > 0 {
		fail(d.First, "syntax error: two types in one declaration; a ; may be missing")
	}
	if d.Unqualified {
		t = c.withoutQualifiers(t)
	}
	return c.qualify(t, d.Qualifiers)
}

// basicType returns the type that keywords spell, in any order.
func (c *Checker) basicType(keywords []string, at *scan.Token) *cdecl.Type {
	if len(keywords) == 1 {
		if t := c.model.Type(keywords[0]); t != nil {
			return t
		}
	}
	var sign, size, name string
	isComplex := false
	for _, k := range keywords {
		switch k {
		case "_Complex":
			isComplex = true
		case "signed", "unsigned":
			sign += k + " "
		case "short", "long":
			size += k + " "
		default:
			name += k
		}
	}
	switch {
	case sign+size+name == "" && isComplex:
		name = "double"
	case size != "" && name == "int":
		name = ""
	case size+name == "":
		name = "int"
	}
	if sign == "signed " && name != "char" {
		sign = ""
	}
	t := c.model.Type(strings.TrimSpace(sign + size + name))
	if t == nil {
		fail(at, "%q is not a type on %s", strings.Join(keywords, " "), c.model.Target)
	}
	if isComplex {
		return layout.Complex(t)
	}
	return t
}

// qualify returns t with more qualifiers. Those of an array go to its elements.
func (c *Checker) qualify(t *cdecl.Type, q syntax.Qualifiers) *cdecl.Type {
	if q == (syntax.Qualifiers{}) || t.Kind == cdecl.KindFunc {
		return t
	}
	qualified := *t
	if t.Kind == cdecl.KindArray {
		if qualified.Elem = c.qualify(t.Elem, q); qualified.Alignof() != t.Alignof() {
			qualified.Align = t.Alignof()
		}
		return &qualified
	}
	qualified.Const, qualified.Volatile, qualified.Atomic = t.Const || q.Const, t.Volatile || q.Volatile, t.Atomic || q.Atomic
	qualified.Restrict = t.Restrict || q.Restrict
	if align := layout.AtomicAlign(t); (q.Atomic || qualifiersOf(t).Atomic) && align != t.Alignof() {
		qualified.Align = align
	}
	return &qualified
}

// typeName returns the type of a declaration that has one declarator.
func (c *Checker) typeName(d *syntax.Declaration) *cdecl.Type {
	t, attributes := c.declaredType(d, d.Declarators[0], c.specifiedType(d))
	return aligned(t, attributes.lastAlign)
}

func aligned(t *cdecl.Type, align int64) *cdecl.Type {
	if align == 0 {
		return t
	}
	changed := *t
	changed.Align = align
	return &changed
}

// declaredType returns the type of a declarator, and the attributes that apply
// to what it declares.
func (c *Checker) declaredType(d *syntax.Declaration, declarator *syntax.Declarator, t *cdecl.Type) (*cdecl.Type, attributes) {
	if len(declarator.Derivations) > maxTypeDepth {
		fail(declarator.Last, "the type is nested more than %d deep", maxTypeDepth)
	}
	var a attributes
	c.readAttributes(&a, declarator.Attributes)
	c.readAttributes(&a, d.Attributes)
	t = c.withVector(t, a.vectorSize)
	for i := range declarator.Derivations {
		switch derivation := &declarator.Derivations[i]; derivation.Kind {
		case syntax.Pointer:
			t = c.qualify(layout.Pointer(t), derivation.Qualifiers)
		case syntax.Array:
			t = c.arrayOf(t, c.arrayLength(derivation.Len), derivation.At)
		case syntax.Function:
			t = &cdecl.Type{Kind: cdecl.KindFunc, Signature: c.signature(t, derivation)}
		case syntax.Attributed:
			before := a
			t = c.attributed(t, derivation.Attributes, &a)
			if rest := declarator.Derivations[i+1:]; len(rest) > 0 && rest[0].Kind == syntax.Pointer {
				a.noReturn, a.constFunction = before.noReturn, before.constFunction // gcc ignores them before a star
			}
		}
	}
	if a.convention != "" {
		t = withConvention(t, a.convention)
	}
	return a.ofPointee(c.withMode(t, a.mode)), a
}

// arrayLength returns the length that e gives an array, or -1 if that is unknown.
func (c *Checker) arrayLength(e *syntax.Expr) int64 {
	if e == nil {
		return -1
	}
	x := c.value(e)
	if x.integer == nil && x.typ.Integer() != nil && c.amongParameters() {
		return -1 // among parameters, it may vary
	}
	return c.asSize(x, "an array length")
}

func (c *Checker) arrayOf(elem *cdecl.Type, length int64, at *scan.Token) *cdecl.Type {
	c.needLayout(elem, at)
	switch size := elem.Sizeof(); {
	case !elem.IsComplete() && elem.Underlying().Kind != cdecl.KindArray:
		fail(at, "an array cannot hold the incomplete type %s", elem)
	case size > 0 && length > layout.MaxSize/size:
		fail(at, "the array is too large")
	case size%elem.Alignof() != 0:
		fail(at, "the size of an array's elements is not a multiple of their alignment")
	case size == 0 && !elem.IsComplete():
		length = -1 // an array of arrays of varying length
	}
	array := &cdecl.Type{Kind: cdecl.KindArray, Elem: elem, Len: length}
	if align := elementAlign(elem); align != elem.Alignof() {
		array.Align = align
	}
	return array
}

// elementAlign returns the alignment that elem gives an array. gcc lays out the
// array before it qualifies the elements, and strips a typedef that holds
// qualifiers of its alignment along with them.
func elementAlign(elem *cdecl.Type) int64 {
	plain := *elem
	if elem.Kind == cdecl.KindTypedef && qualifiersOf(elem.Typedef.Type) != (syntax.Qualifiers{}) {
		plain = *elem.Underlying()
	}
	switch {
	case !plain.Atomic:
	case plain.Kind == cdecl.KindComplex:
		plain.Align = plain.Elem.Align
	case plain.Size == 0:
		plain.Align = 0
	}
	return plain.Alignof()
}

func (c *Checker) signature(result *cdecl.Type, function *syntax.Derivation) *cdecl.Signature {
	if kind := result.Underlying().Kind; kind == cdecl.KindArray || kind == cdecl.KindFunc {
		fail(function.At, "a function cannot return %s", result)
	}
	s := &cdecl.Signature{Result: unqualified(result), Variadic: function.Variadic}
	if len(function.Params) == 0 {
		s.Unprototyped = function.OldStyle || c.Unit.Standard != cdecl.GNU23
		for _, name := range function.Names {
			c.noteUndeclared(&name) // as in f(bool)
		}
		return s
	}
	c.scope = &scope{parent: c.scope, signature: s}
	for _, d := range function.Params {
		declarator := d.Declarators[0]
		t, a := c.declaredType(d, declarator, c.specifiedType(d))
		param := &cdecl.Param{Type: a.ofPointee(c.decayed(t)), Array: t.Underlying().Kind == cdecl.KindArray}
		if declarator.Name != nil {
			param.Name = declarator.Name.Text
		}
		switch {
		case t.Underlying().Kind != cdecl.KindVoid:
			s.Params = append(s.Params, param)
		case len(function.Params) > 1 || function.Variadic || param.Name != "":
			fail(d.First, "a parameter cannot have type void")
		}
	}
	c.scope = c.scope.parent
	return s
}

// decayed returns the pointer that an array or function turns into, or else t.
func (c *Checker) decayed(t *cdecl.Type) *cdecl.Type {
	switch u := t.Underlying(); u.Kind {
	case cdecl.KindArray:
		if q := qualifiersOf(t); q != qualifiersOf(u) {
			return layout.Pointer(c.qualify(u.Elem, q))
		}
		return layout.Pointer(u.Elem)
	case cdecl.KindFunc:
		return layout.Pointer(t)
	default:
		return t
	}
}

// depth returns how deeply t is nested.
func (c *Checker) depth(t *cdecl.Type) int {
	switch {
	case t.Kind == cdecl.KindTypedef:
		return c.depths[t.Typedef]
	case t.Kind == cdecl.KindFunc:
		return 1 + c.depth(t.Signature.Result)
	case t.Elem != nil:
		return 1 + c.depth(t.Elem)
	default:
		return 0
	}
}

// qualifiersOf returns the qualifiers of t, through typedefs and arrays.
func qualifiersOf(t *cdecl.Type) syntax.Qualifiers {
	var q syntax.Qualifiers
	for {
		q.Const, q.Volatile, q.Atomic = q.Const || t.Const, q.Volatile || t.Volatile, q.Atomic || t.Atomic
		q.Restrict = q.Restrict || t.Restrict
		switch t.Kind {
		case cdecl.KindTypedef:
			t = t.Typedef.Type
		case cdecl.KindArray:
			t = t.Elem
		default:
			return q
		}
	}
}

// unqualified drops const, volatile and restrict, except from within a typedef.
func unqualified(t *cdecl.Type) *cdecl.Type {
	if !t.Const && !t.Volatile && !t.Restrict {
		return t
	}
	plain := *t
	plain.Const, plain.Volatile, plain.Restrict = false, false, false
	return &plain
}

func isPointer(t *cdecl.Type) bool { return t.Underlying().Kind == cdecl.KindPointer }
func isFloat(t *cdecl.Type) bool   { return t.Underlying().Kind == cdecl.KindFloat }

func isScalar(t *cdecl.Type) bool {
	return t.Integer() != nil || slices.Contains([]cdecl.Kind{cdecl.KindPointer, cdecl.KindFloat, cdecl.KindComplex}, t.Underlying().Kind)
}
