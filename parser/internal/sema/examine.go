package sema

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// A macro that is no constant is bound by having C compile it, so it must be
// valid in ways that make no difference to its type. This file checks those.

// findings is what evaluation has come across since it was last cleared.
type findings struct {
	effects    bool      // a call or an assignment
	temporary  bool      // the address of something that ends with the expression or its block
	readsState bool      // a function or variable that no compiler could fold away
	flawed     bool      // what a compiler would refuse or warn of
	variesWith string    // as in cdecl.Decl
	unread     *obstacle // usesOf has met a name that is unread, and no type
}

// storage says what sort of object an expression designates.
type storage uint8

const (
	noObject  storage = iota
	lasting           // one that outlasts the expression
	temporary         // a compound literal, or part of one
)

// require notes a flaw unless ok.
func (c *Checker) require(ok bool) { c.found.flawed = c.found.flawed || !ok }

// undefined returns an operand whose value C does not define.
func (c *Checker) undefined(t *cdecl.Type, why string) operand {
	c.require(false)
	return operand{typ: t, why: why}
}

// describe returns the Operand of a macro that has evaluated to x, or nil.
func (c *Checker) describe(x operand) *cdecl.Operand {
	if x.typ.Underlying().Kind == cdecl.KindFunc {
		x = c.decay(x)
	}
	o := &cdecl.Operand{Type: x.typ, Effects: c.found.effects, Address: x.target}
	isVoid := x.typ.Underlying().Kind == cdecl.KindVoid
	if o.Lvalue = x.storage == lasting && !c.found.temporary && !isVoid; o.Lvalue {
		o.BitField, o.Address = x.width > 0, x.place
	} else {
		o.Type = unqualified(x.typ)
	}
	definesType := len(c.scope.enums) > 0 || slices.ContainsFunc(c.scope.records, func(r *cdecl.Record) bool { return r.Complete })
	switch {
	case c.found.flawed, definesType, x.text != nil:
		return nil
	case c.found.temporary && !isVoid && (!isScalar(x.typ) || isPointer(x.typ)):
		return nil
	case isVoid && !o.Effects, !isVoid && !o.Lvalue && !x.typ.IsComplete():
		return nil
	}
	return o
}

// moved returns the address that lies offset bytes after a, which may be nil.
func moved(a *cdecl.Address, offset int64) *cdecl.Address {
	if a == nil {
		return nil
	}
	return &cdecl.Address{Function: a.Function, Variable: a.Variable, Offset: a.Offset + offset}
}

// isAssignable reports whether C converts x to t without a cast or a warning.
func (c *Checker) isAssignable(x operand, t *cdecl.Type) bool {
	switch {
	case isPointer(t) && isPointer(x.typ):
		to, from := t.Underlying().Elem, x.typ.Underlying().Elem
		q, had := qualifiersOf(to), qualifiersOf(from)
		toOrFromVoid := to.Underlying().Kind == cdecl.KindVoid || from.Underlying().Kind == cdecl.KindVoid
		return (q.Const || !had.Const) && (q.Volatile || !had.Volatile) && (toOrFromVoid || c.alike(to, from))
	case isPointer(t):
		return x.integer != nil && x.integer.Sign() == 0
	case isPointer(x.typ):
		return t.Underlying().Kind == cdecl.KindBool || isUnion(t)
	default:
		return isScalar(t) && isScalar(x.typ) || t.IsComplete() && c.alike(t, x.typ)
	}
}

// update evaluates an assignment, ++ or --.
func (c *Checker) update(e *syntax.Expr) operand {
	x := c.evaluate(e.Args[0])
	c.found.effects = true
	c.require(x.storage != noObject && !qualifiersOf(x.typ).Const && x.typ.Underlying().Kind != cdecl.KindArray)
	if e.Operator == "=" {
		c.require(c.isAssignable(c.value(e.Args[1]), x.typ))
	} else {
		c.require(isScalar(x.typ) && (len(e.Args) == 1 || c.isAssignable(c.value(e.Args[1]), c.long())))
	}
	return operand{typ: c.decay(x).typ, why: "assigns a value"}
}

// sequence evaluates operands that commas separate. Unless those before the last
// do something, it is meant as a list of arguments.
func (c *Checker) sequence(e *syntax.Expr) operand {
	last := len(e.Args) - 1
	for _, arg := range e.Args[:last] {
		c.require(c.try(func() { c.evaluate(arg) }) == nil)
	}
	c.require(c.found.effects)
	return operand{typ: c.value(e.Args[last]).typ, why: "is a list of values"}
}

// compound evaluates a compound literal.
func (c *Checker) compound(e *syntax.Expr) operand {
	x := operand{typ: c.typeName(e.Type), why: "is a compound literal", storage: temporary}
	if e.Literals == nil {
		return x
	}
	c.require(c.try(func() {
		items, _ := initializerItems(e.Literals)
		switch u := x.typ.Underlying(); {
		case u.Kind != cdecl.KindArray || u.Len >= 0:
		case len(items) == 1 && isStringFor(u, items[0]):
			x.typ = c.withLength(x.typ, c.evaluate(c.parse(e.At, items[0])).typ.Len, e.At)
		default:
			x.typ = c.withLength(x.typ, c.countElements(u.Elem, items), e.At)
		}
		c.checkInitializer(x.typ, e.Literals)
	}) == nil && x.typ.IsComplete())
	return x
}

// checkInitializer checks that tokens can initialize a t. It reports whether they
// fill all of it, which they do not if its braces are left out. A nil t stands
// for a part that is not known, because of braces left out before.
func (c *Checker) checkInitializer(t *cdecl.Type, tokens []scan.Token) (whole bool) {
	items, braced := initializerItems(tokens)
	if !braced {
		x := c.value(c.parse(&tokens[0], tokens))
		if t != nil && isScalar(t) {
			c.require(c.isAssignable(x, t))
		}
		return t != nil && (isScalar(t) || isStringFor(t, tokens) || c.alike(t, x.typ))
	}
	if t != nil && len(items) == 1 && isStringFor(t, items[0]) {
		return true
	}
	next, lost := int64(0), t == nil
	for _, item := range items {
		var part *cdecl.Type
		steps := 0
		for part = t; len(item) > 1 && (item[0].Text == "." || item[0].Text == "["); steps++ {
			part, next, item = c.designated(part, item)
		}
		switch {
		case len(item) == 0:
			fail(&tokens[0], "syntax error: an expression is missing")
		case steps > 0:
			lost = steps > 1 || next < 0
		case lost:
			part = nil
		default:
			part, next = nthPart(t, next)
			c.require(part != nil)
		}
		lost = !c.checkInitializer(part, item) || lost
		next++
	}
	return true
}

// designated returns the part of t that the designator at the start of item
// names, its index or else -1, and the rest of the item.
func (c *Checker) designated(t *cdecl.Type, item []scan.Token) (*cdecl.Type, int64, []scan.Token) {
	if item[0].Text == "[" {
		index, rest := c.designator(item)
		if t != nil {
			c.require(t.Underlying().Kind == cdecl.KindArray)
			t, _ = nthPart(t, index)
			c.require(t != nil)
		}
		return t, index, rest
	}
	rest := item[2:]
	if len(rest) > 0 && rest[0].Text == "=" {
		rest = rest[1:]
	}
	if t == nil {
		return nil, -1, rest
	}
	m, _ := c.memberOf(t, &item[1])
	return m.Type, int64(slices.Index(t.Underlying().Record.Members, m)), rest
}

// nthPart returns the first part of t from index n on that takes an initializer,
// or nil, and its index.
func nthPart(t *cdecl.Type, n int64) (*cdecl.Type, int64) {
	switch u := t.Underlying(); {
	case u.Kind == cdecl.KindArray || u.Kind == cdecl.KindVector:
		if n < u.Len {
			return u.Elem, n
		}
	case u.Kind == cdecl.KindRecord && (n == 0 || !u.Record.Union):
		for members := u.Record.Members; n < int64(len(members)); n++ {
			if members[n].Name != "" || !members[n].BitField {
				return members[n].Type, n
			}
		}
	case n == 0:
		return t, n
	}
	return nil, n
}
