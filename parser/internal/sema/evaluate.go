package sema

import (
	"cmp"
	"math"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// evaluate returns what is known of e. It fails only if e is not valid C.
func (c *Checker) evaluate(e *syntax.Expr) operand {
	x := c.evaluateForm(e)
	x.at = e.At
	return x
}

func (c *Checker) evaluateForm(e *syntax.Expr) operand {
	switch e.Op {
	case syntax.Name:
		return c.name(e.At)
	case syntax.Constant:
		if e.At.Kind == scan.Ident {
			unsupported(e.At, "this operand of %s is not supported", e.At.Text)
		}
		if e.At.Kind == scan.Char {
			return c.character(e.At)
		}
		return c.number(e.At)
	case syntax.Strings:
		return c.stringLiteral(e.Literals)
	case syntax.Unary:
		return c.unary(e)
	case syntax.Binary:
		return c.binary(e.Operator, c.value(e.Args[0]), c.value(e.Args[1]), e.At)
	case syntax.Conditional:
		return c.conditional(e)
	case syntax.Cast:
		return c.convert(c.value(e.Args[0]), unqualified(c.typeName(e.Type)), e.At)
	case syntax.Measure:
		return c.measure(e)
	case syntax.Call:
		return c.call(e)
	case syntax.Index:
		return c.dereference(c.binary("+", c.value(e.Args[0]), c.value(e.Args[1]), e.At), e.At)
	case syntax.Member:
		return c.member(e)
	case syntax.Compound:
		x := c.compound(e)
		if c.inOffsetof {
			x.address = new(big.Int)
		}
		return x
	case syntax.Generic:
		return c.generic(e)
	case syntax.Sequence:
		return c.sequence(e)
	default:
		return c.update(e)
	}
}

func (c *Checker) name(t *scan.Token) operand {
	e := c.lookup(t.Text)
	if e.unread != nil {
		e.unread.blocks(t, t.Text)
	}
	switch {
	case e.enumerator != nil:
		c.found.variesWith = cmp.Or(c.found.variesWith, e.enumerator.VariesWith)
		return operand{typ: e.enumerator.Value.Type, integer: e.enumerator.Value.Int}
	case e.value != nil:
		return c.unfold(e.value, t)
	case e.param != nil:
		return operand{typ: e.param.Type, why: "depends on a parameter", expr: c.paramExpr(e.param.Type, e.index)}
	case e.function != nil:
		f := e.function
		c.found.readsState = true
		c.require(f.Unavailable == "" && (f.Defined || !f.Static))
		typ := &cdecl.Type{Kind: cdecl.KindFunc, Signature: f.Signature}
		return operand{typ: typ, why: "refers to the function " + t.Text, storage: lasting, place: &cdecl.Address{Function: f}}
	case e.variable != nil:
		return c.variableOperand(e.variable)
	default:
		panic(t.Errorf("%s is not declared", t.Text))
	}
}

func (c *Checker) variableOperand(v *cdecl.Variable) operand {
	x := operand{typ: v.Type, storage: lasting, align: c.variableAligns[v]}
	if !v.ThreadLocal {
		x.place = &cdecl.Address{Variable: v}
	}
	switch known := (c.readsConstants || c.constexprs[v]) && v.Value != nil; {
	case known && v.Value.Kind == cdecl.ValueInt:
		x.integer = v.Value.Int
	case known && v.Value.Kind == cdecl.ValueFloat && !math.IsNaN(v.Value.Float):
		x.float = &float{big.NewFloat(v.Value.Float)}
	default:
		x.why = "refers to the variable " + v.Name
		c.found.readsState = c.found.readsState || !v.Defined || !qualifiersOf(v.Type).Const
		return x
	}
	c.found.variesWith = cmp.Or(c.found.variesWith, v.VariesWith)
	return x
}

func (c *Checker) dereference(pointer operand, at *scan.Token) operand {
	if !isPointer(pointer.typ) {
		fail(at, "%s is not a pointer", pointer.typ)
	}
	return operand{typ: pointer.typ.Underlying().Elem, storage: lasting, place: pointer.target, address: pointer.integer, why: cmp.Or(pointer.why, "reads memory")}
}

func (c *Checker) member(e *syntax.Expr) operand {
	var x operand
	if e.Operator == "->" {
		x = c.dereference(c.value(e.Args[0]), e.At)
	} else {
		x = c.evaluate(e.Args[0])
	}
	m, offset := c.memberOf(x.typ, e.At)
	member := operand{typ: c.qualify(m.Type, qualifiersOf(x.typ)), why: x.why, width: m.Width, align: c.memberAligns[m]}
	if member.storage = x.storage; !m.BitField {
		member.place = moved(x.place, offset)
	}
	if x.address != nil && !m.BitField {
		member.address = integerOf(new(big.Int).Add(x.address, big.NewInt(offset)), c.ulong()).integer
	}
	return member
}

// measure evaluates sizeof, _Alignof and __alignof__.
func (c *Checker) measure(e *syntax.Expr) operand {
	var x operand
	if e.Type != nil {
		x.typ = c.typeName(e.Type)
	} else {
		found := c.found // the operand is never run
		x = c.evaluate(e.Args[0])
		c.found.effects, c.found.temporary, c.found.readsState = found.effects, found.temporary, found.readsState
	}
	c.needLayout(x.typ, e.At)
	if x.place != nil && x.place.Variable != nil && x.place.Variable.Defined && !x.typ.IsComplete() && e.Operator == "sizeof" {
		unsupported(e.At, "the length of %s is not known", x.place.Variable.Name)
	}
	n, kind := int64(1), x.typ.Underlying().Kind
	switch {
	case kind == cdecl.KindVoid || kind == cdecl.KindFunc:
	case x.width > 0:
		fail(e.At, "%s does not apply to a bit-field", e.At.Text)
	case !x.typ.IsComplete() && (e.Operator == "sizeof" || kind != cdecl.KindArray):
		fail(e.At, "%s does not apply to the incomplete type %s", e.At.Text, x.typ)
	case e.Operator == "sizeof":
		n = x.typ.Sizeof()
	case e.At.Text == "_Alignof" && e.Type != nil && !c.isUserAligned(x.typ):
		// This is less than what gcc lays a wide vector out at.
		n = min(x.typ.Alignof(), layout.BiggestAlign)
	default:
		n = cmp.Or(x.align, x.typ.Alignof())
	}
	return integerOf(big.NewInt(n), c.ulong())
}

func (c *Checker) generic(e *syntax.Expr) operand {
	t := c.value(e.Args[0]).typ
	var chosen *syntax.Expr
	for i, candidate := range e.Cases {
		if candidate == nil {
			chosen = e.Args[i+1]
		} else if other := c.typeName(candidate); qualifiersOf(other) == (syntax.Qualifiers{}) && c.alike(t, other) {
			return c.evaluate(e.Args[i+1])
		}
	}
	if chosen == nil {
		fail(e.At, "_Generic has no case for %s", t)
	}
	return c.evaluate(chosen)
}

func (c *Checker) conditional(e *syntax.Expr) operand {
	condition := c.value(e.Args[0])
	c.require(isScalar(condition.typ))
	x := condition
	if e.Args[1] != nil {
		x = c.value(e.Args[1])
	}
	y := c.value(e.Args[2])
	switch {
	case isPointer(x.typ) || isPointer(y.typ):
		t := c.pointerChoice(x, y)
		c.require(c.isAssignable(x, t) && c.isAssignable(y, t) || c.isAssignable(y, x.typ) || c.isAssignable(x, y.typ))
		x, y = c.convert(x, t, e.At), c.convert(y, t, e.At)
	case isScalar(x.typ):
		x, y = c.balance(x, y, e.At)
	default:
		c.require(c.alike(x.typ, y.typ))
	}
	switch value, known := condition.truth(); {
	case known && value:
		return x
	case known:
		return y
	}
	choice := unknown(x.typ, condition)
	choice.expr = c.newExpr(cdecl.OpChoose, "", x.typ, condition, x, y)
	return choice
}

// pointerChoice returns the type of a choice between x and y, of which one at
// least is a pointer.
func (c *Checker) pointerChoice(x, y operand) *cdecl.Type {
	toVoid := func(x operand) bool { return x.typ.Underlying().Elem.Underlying().Kind == cdecl.KindVoid }
	isNull := func(x operand) bool {
		return !isPointer(x.typ) || toVoid(x) && x.integer != nil && x.integer.Sign() == 0
	}
	if !isPointer(x.typ) || isPointer(y.typ) && (isNull(x) || !isNull(y) && toVoid(y)) {
		return y.typ
	}
	return x.typ
}
