package sema

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

func (c *Checker) enum(s *syntax.Enum) *cdecl.Type {
	isNew := s.Tag == nil || c.lookupTag(s.Tag.Text) == nil
	t := c.tagged(&s.Tagged)
	e := t.Enum
	o := c.unreadTags[&e.Decl]
	if o == nil {
		if o = c.attempt(func() { c.defineEnum(s, t) }); o == nil {
			return t
		}
		c.skipEnum(s, e, isNew, o)
	} else if s.End != nil {
		c.skipEnum(s, e, false, o)
	}
	panic(&obstacle{at: s.Keyword, message: o.message, through: t.String()})
}

// fixType gives an enum the type that follows its colon, if it has one.
func (c *Checker) fixType(s *syntax.Enum, e *cdecl.Enum) {
	i := slices.IndexFunc(s.Attributes, func(a syntax.Attribute) bool { return a.Name == syntax.Underlying })
	if i < 0 {
		return
	}
	c.checkReadable()
	a := s.Attributes[i]
	d, err := c.parser.TypeName(a.Args)
	if err != nil {
		panic(err)
	}
	t := c.typeName(d)
	switch {
	case t.Integer() == nil || t.Underlying().Kind == cdecl.KindEnum:
		fail(a.At, "%s cannot hold an enum", t)
	case e.Int != nil && (!e.Fixed || e.Int.Name != t.Integer().Name):
		fail(a.At, "%s conflicts with an earlier declaration", e.Spelling())
	case t.Sizeof() > 8:
		unsupported(a.At, "an enum of more than 64 bits is not supported")
	}
	e.Int, e.Fixed = c.model.Type(t.Integer().Name), true
}

// defineEnum adds to t whatever its specifier says.
func (c *Checker) defineEnum(s *syntax.Enum, t *cdecl.Type) {
	e := t.Enum
	if c.fixType(s, e); s.End == nil {
		return
	}
	c.checkReadable()
	e.InPrototype = c.amongParameters()
	var last *cdecl.Enumerator
	var low, high *big.Int
	for i := range s.Enumerators {
		last = c.enumerator(&s.Enumerators[i], last, t)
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
	if e.Fixed {
		return
	}
	size := int64(4)
	switch {
	case a.mode != nil:
		if size = integerModes[modeName(a.mode)]; size == 0 {
			unsupported(a.mode.At, "mode %s is not supported for an enum", modeName(a.mode))
		}
	case a.packed && (a.lastAlign == 0 || packedFirst(s.Attributes)):
		size = 1
	}
	if e.Int = c.model.EnumInteger(low, high, size); e.Int == nil {
		unsupported(s.Keyword, "an enum of more than 64 bits is not supported")
	}
	allWide := c.Unit.Standard == cdecl.GNU23 && (!fits(low, c.int()) || !fits(high, c.int()))
	for _, enumerator := range e.Enumerators {
		if allWide || enumerator.Value.Type != c.int() {
			enumerator.Value.Type = t
		}
	}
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
// that of its value until the enum is complete. In a Fixed enum, it is the enum's.
func (c *Checker) enumerator(s *syntax.Enumerator, previous *cdecl.Enumerator, enum *cdecl.Type) *cdecl.Enumerator {
	e := &cdecl.Enumerator{Decl: c.newDecl(s.Name, nil), Shifted: s.Shifted}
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
	switch {
	case enum.Enum.Fixed:
		if t = enum; !fits(value, t) || t.Integer().Kind == cdecl.KindBool && value.BitLen() > 1 {
			fail(s.Name, "the value of %s overflows %s", e.Name, t.Integer())
		}
	case fits(value, c.int()):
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
