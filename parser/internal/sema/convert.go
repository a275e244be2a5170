package sema

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// convert returns x converted to t.
func (c *Checker) convert(x operand, t *cdecl.Type, at *scan.Token) operand {
	toInteger := t.Integer() != nil || isPointer(t)
	switch {
	case !isScalar(t) || !isScalar(x.typ):
		if kind := t.Underlying().Kind; kind != cdecl.KindVoid && kind != cdecl.KindVector && !isUnion(t) &&
			x.typ.Underlying().Kind != cdecl.KindVector && !c.alike(t, x.typ) {
			fail(at, "%s cannot be converted to %s", x.typ, t)
		}
		return operand{typ: t, why: cmp.Or(x.why, "has type "+t.String())}
	case isPointer(t) && isFloat(x.typ), isFloat(t) && isPointer(x.typ):
		fail(at, "%s cannot be converted to %s", x.typ, t)
	case t.Underlying().Kind == cdecl.KindBool:
		if value, known := x.truth(); known {
			return operand{typ: t, integer: c.boolean(value).integer}
		}
	case x.integer != nil && toInteger:
		if isPointer(x.typ) {
			return integerOf(integerOf(x.integer, c.long()).integer, t) // gcc extends a pointer's sign
		}
		return integerOf(x.integer, t)
	case x.integer != nil && isFloat(t):
		return c.floatOf(&float{new(big.Float).SetInt(x.integer)}, t)
	case x.float != nil && isFloat(t):
		return c.floatOf(x.float, t)
	case x.float != nil && toInteger:
		if n := x.float.truncate(); n != nil && fits(n, t) {
			return integerOf(n, t)
		}
		return c.undefined(t, "converts a number that is out of range for "+t.String())
	case x.text != nil && isPointer(t) && isPointer(x.typ):
		if t.Underlying().Elem.Integer() != nil && t.Underlying().Elem.Sizeof() == x.typ.Underlying().Elem.Sizeof() {
			return operand{typ: t, text: x.text}
		}
	}
	converted := unknown(t, x)
	if converted.expr = c.convertExpr(x.expr, t); isPointer(t) {
		converted.target = x.target
	}
	return converted
}

// promote applies the integer promotions, and drops typedefs and enums.
func (c *Checker) promote(x operand) operand {
	integer := x.typ.Integer()
	switch {
	case integer == nil:
		if u := x.typ.Underlying(); u.Kind != cdecl.KindPointer {
			x.typ = unqualified(u)
		}
		return x
	case integer.Size < 4, x.width > 0 && x.width < 32:
		return c.convert(x, c.int(), x.at)
	case x.width == 32:
		return c.convert(x, c.model.Integer(4, integer.Signed), x.at)
	default:
		return c.convert(x, c.model.Type(integer.Name), x.at)
	}
}

// balance applies the usual arithmetic conversions.
func (c *Checker) balance(x, y operand, at *scan.Token) (operand, operand) {
	x, y = c.promote(x), c.promote(y)
	t := c.commonType(x.typ, y.typ)
	if t == nil {
		fail(at, "%s does not apply to %s and %s", at.Text, x.typ, y.typ)
	}
	if t.Kind == cdecl.KindVector {
		return unknown(t, x), unknown(t, y)
	}
	return c.convert(x, t, at), c.convert(y, t, at)
}

// commonType returns that of two promoted types, or nil if one is not arithmetic.
func (c *Checker) commonType(a, b *cdecl.Type) *cdecl.Type {
	switch {
	case a.Kind == cdecl.KindVector:
		return a
	case b.Kind == cdecl.KindVector:
		return b
	case !isScalar(a) || !isScalar(b) || isPointer(a) || isPointer(b):
		return nil
	case a.Kind == cdecl.KindComplex || b.Kind == cdecl.KindComplex:
		return layout.Complex(c.commonType(cmp.Or(a.Elem, a), cmp.Or(b.Elem, b)))
	case a.Kind == cdecl.KindFloat || b.Kind == cdecl.KindFloat:
		if c.floatRank(b) > c.floatRank(a) {
			return b
		}
		return a
	}
	if integerRank(b) > integerRank(a) {
		a, b = b, a
	}
	if a.Signed && !b.Signed && a.Size == b.Size {
		return c.model.Type("unsigned " + a.Name)
	}
	return a
}

func integerRank(t *cdecl.Type) int64 {
	if strings.HasSuffix(t.Name, "long long") {
		return t.Size + 1
	}
	return t.Size
}

// floatRank orders by precision, and among equals prefers _FloatN to the
// standard types, and those to _FloatNx.
func (c *Checker) floatRank(t *cdecl.Type) int {
	switch precision := c.formatOf(t).precision; {
	case t.Kind != cdecl.KindFloat:
		return -1
	case strings.HasSuffix(t.Name, "x"):
		return 3 * precision
	case strings.HasPrefix(t.Name, "_"):
		return 3*precision + 2
	default:
		return 3*precision + 1
	}
}
