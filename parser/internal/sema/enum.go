package sema

import (
	"cmp"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

func (c *Checker) enum(s *syntax.Enum) *cdecl.Type {
	t := c.tagged(&s.Tagged)
	if s.End == nil {
		return t
	}
	e := t.Enum
	e.InPrototype = c.amongParameters()
	var last *cdecl.Enumerator
	var low, high *big.Int
	for i := range s.Enumerators {
		last = c.enumerator(&s.Enumerators[i], last)
		e.Enumerators = append(e.Enumerators, last)
		if value := last.Value.Int; low == nil {
			low, high = value, value
		} else if value.Cmp(low) < 0 {
			low = value
		} else if value.Cmp(high) > 0 {
			high = value
		}
	}

	var a attributes
	c.readAttributes(&a, s.Attributes)
	a.refuseCopy()
	a.deprecate(&e.Decl)
	size := int64(4)
	switch {
	case a.mode != nil:
		if size = integerModes[modeName(a.mode)]; size == 0 {
			fail(a.mode.At, "mode %s is not supported for an enum", modeName(a.mode))
		}
	case a.packed && (a.lastAlign == 0 || packedFirst(s.Attributes)):
		size = 1
	}
	if e.Int = c.model.EnumInteger(low, high, size); e.Int == nil {
		fail(s.Keyword, "the values of %s do not fit in 64 bits", t)
	}
	for _, enumerator := range e.Enumerators {
		if enumerator.Value.Type != c.int() {
			enumerator.Value.Type = t
		}
	}
	return t
}

// packedFirst reports whether packed comes before aligned. On an enum, gcc
// ignores the later of the two, and in the end aligned has no effect either.
func packedFirst(list []syntax.Attribute) bool {
	for _, a := range list {
		if a.Name == "packed" || a.Name == "aligned" {
			return a.Name == "packed"
		}
	}
	return false
}

// enumerator declares one. Its type is int if that can hold it, and otherwise
// that of its value until the enum is complete.
func (c *Checker) enumerator(s *syntax.Enumerator, previous *cdecl.Enumerator) *cdecl.Enumerator {
	e := &cdecl.Enumerator{Decl: newDecl(s.Name, nil), Shifted: s.Shifted}
	value, t := new(big.Int), c.int()
	c.found.variesWith = ""
	switch {
	case s.Value != nil:
		x := c.value(s.Value)
		value = c.asInteger(x, "the value of "+e.Name)
		t = c.model.Integer(max(x.typ.Sizeof(), 4), x.typ.Integer().Signed)
		c.noteValueVariance(&e.Decl, s.Name)
	case previous != nil:
		value.Add(previous.Value.Int, one)
		e.VariesWith = cmp.Or(e.VariesWith, previous.VariesWith)
		if t = previous.Value.Type; !fits(value, t) {
			fail(s.Name, "the value of %s overflows %s", e.Name, t)
		}
	}
	if fits(value, c.int()) {
		t = c.int()
	}
	e.Value = cdecl.Value{Kind: cdecl.ValueInt, Type: t, Int: value}

	if _, taken := c.scope.names[e.Name]; taken {
		fail(s.Name, "%s conflicts with an earlier declaration", e.Name)
	}
	c.scope.declare(e.Name, entity{enumerator: e})
	var a attributes
	c.readAttributes(&a, s.Attributes)
	a.deprecate(&e.Decl)
	c.document(&e.Decl, s.Name, s.Last)
	return e
}
