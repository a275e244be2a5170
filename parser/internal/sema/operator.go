package sema

import (
	"cmp"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

func (c *Checker) unary(e *syntax.Expr) operand {
	if e.Operator == "&" {
		x := c.evaluate(e.Args[0])
		c.require(x.storage != noObject && x.width == 0)
		c.found.temporary = c.found.temporary || x.storage == temporary
		if x.address == nil {
			pointer := unknown(layout.Pointer(x.typ), x)
			pointer.target = x.place
			return pointer
		}
		return integerOf(x.address, layout.Pointer(x.typ))
	}
	x := c.value(e.Args[0])
	switch e.Operator {
	case "*":
		return c.dereference(x, e.At)
	case "__real__", "__imag__":
		return unknown(cmp.Or(x.typ.Underlying().Elem, x.typ), x)
	case "!":
		c.require(isScalar(x.typ))
		if value, known := x.truth(); known {
			return c.boolean(!value)
		}
		return c.derived(cdecl.OpUnary, "!", c.int(), c.promote(x))
	}
	x, _ = c.balance(x, x, e.At)
	switch {
	case e.Operator == "+":
		return x
	case e.Operator == "~" && isFloat(x.typ):
		panic(e.At.Errorf("~ does not apply to %s", x.typ))
	case x.float != nil:
		return operand{typ: x.typ, float: x.float.negate()}
	case x.integer == nil:
		return c.derived(cdecl.OpUnary, e.Operator, x.typ, x)
	case e.Operator == "-":
		return integerOf(new(big.Int).Neg(x.integer), x.typ)
	default:
		return integerOf(new(big.Int).Not(x.integer), x.typ)
	}
}

// derived returns the result of an operation on args that are not all constant.
func (c *Checker) derived(op cdecl.Op, operator string, t *cdecl.Type, args ...operand) operand {
	x := unknown(t, args...)
	x.expr = c.newExpr(op, operator, t, args...)
	return x
}

func (c *Checker) binary(operator string, x, y operand, at *scan.Token) operand {
	switch operator {
	case "&&", "||":
		return c.logical(operator, x, y)
	case "<<", ">>":
		return c.shift(operator, x, y, at)
	case "==", "!=", "<", "<=", ">", ">=":
		return c.compare(operator, x, y, at)
	case "+", "-":
		if isPointer(x.typ) || isPointer(y.typ) {
			return c.pointerArithmetic(operator, x, y, at)
		}
	}
	x, y = c.balance(x, y, at)
	switch {
	case isFloat(x.typ) && operator != "+" && operator != "-" && operator != "*" && operator != "/":
		panic(at.Errorf("%s does not apply to %s", operator, x.typ))
	case x.float != nil && y.float != nil:
		return c.floatOf(x.float.arithmetic(operator, y.float), x.typ)
	case y.integer != nil && y.integer.Sign() == 0 && (operator == "/" || operator == "%"):
		return c.undefined(x.typ, "divides by zero")
	case x.integer == nil || y.integer == nil:
		return c.derived(cdecl.OpBinary, operator, x.typ, x, y)
	default:
		return integerOf(integerOperators[operator](new(big.Int), x.integer, y.integer), x.typ)
	}
}

var integerOperators = map[string]func(z, x, y *big.Int) *big.Int{
	"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "/": (*big.Int).Quo, "%": (*big.Int).Rem,
	"&": (*big.Int).And, "|": (*big.Int).Or, "^": (*big.Int).Xor,
}

func (c *Checker) logical(operator string, x, y operand) operand {
	c.require(isScalar(x.typ) && isScalar(y.typ))
	left, leftKnown := x.truth()
	right, rightKnown := y.truth()
	switch {
	case leftKnown && left == (operator == "||"):
		return c.boolean(left)
	case leftKnown && rightKnown:
		return c.boolean(right)
	default:
		return c.derived(cdecl.OpBinary, operator, c.int(), c.promote(x), c.promote(y))
	}
}

func (c *Checker) shift(operator string, x, y operand, at *scan.Token) operand {
	x, y = c.promote(x), c.promote(y)
	if x.typ.Integer() == nil || y.typ.Integer() == nil {
		fail(at, "%s does not apply to %s and %s", operator, x.typ, y.typ)
	}
	if y.integer == nil {
		return c.derived(cdecl.OpBinary, operator, x.typ, x, y)
	}
	// gcc folds a count of the width or more as if the bits fell off the end. At
	// run time the processor decides, so only a constant may have one.
	width, count := 8*x.typ.Size, y.integer.Int64()
	switch {
	case y.integer.Sign() < 0, y.integer.BitLen() > 31, count >= width && x.integer == nil:
		return c.undefined(x.typ, "shifts by a count that is out of range")
	case x.integer == nil:
		return c.derived(cdecl.OpBinary, operator, x.typ, x, y)
	case operator == "<<":
		return integerOf(new(big.Int).Lsh(x.integer, uint(min(count, width))), x.typ)
	default:
		return integerOf(new(big.Int).Rsh(x.integer, uint(count)), x.typ)
	}
}

func (c *Checker) compare(operator string, x, y operand, at *scan.Token) operand {
	if isPointer(x.typ) || isPointer(y.typ) {
		x, y = c.convert(x, c.ulong(), at), c.convert(y, c.ulong(), at)
	}
	x, y = c.balance(x, y, at)
	var order int
	switch {
	case x.integer != nil && y.integer != nil:
		order = x.integer.Cmp(y.integer)
	case x.float == nil || y.float == nil:
		return c.derived(cdecl.OpBinary, operator, c.int(), x, y)
	case x.float.isNaN() || y.float.isNaN():
		return c.boolean(operator == "!=")
	default:
		order = x.float.number.Cmp(y.float.number)
	}
	switch {
	case order < 0:
		return c.boolean(operator[0] == '<' || operator == "!=")
	case order > 0:
		return c.boolean(operator[0] == '>' || operator == "!=")
	default:
		return c.boolean(operator == "==" || operator == "<=" || operator == ">=")
	}
}

func (c *Checker) pointerArithmetic(operator string, x, y operand, at *scan.Token) operand {
	if operator == "+" && !isPointer(x.typ) {
		x, y = y, x
	}
	difference := operator == "-" && isPointer(y.typ)
	if !isPointer(x.typ) || !difference && y.typ.Integer() == nil {
		fail(at, "%s does not apply to %s and %s", operator, x.typ, y.typ)
	}
	t, elem := x.typ, x.typ.Underlying().Elem
	if difference {
		t = c.long()
	}
	c.needLayout(elem, at)
	stride := big.NewInt(elem.Sizeof())
	if kind := elem.Underlying().Kind; kind == cdecl.KindVoid || kind == cdecl.KindFunc {
		stride = one
	}
	switch {
	case stride.Sign() == 0:
		c.require(false)
		return unknown(t, x, y)
	case x.target != nil && y.integer != nil && !difference:
		pointer, bytes := unknown(t, x), new(big.Int).Mul(y.integer, stride)
		pointer.target = moved(x.target, integerOf(integerOperators[operator](bytes, new(big.Int), bytes), c.long()).integer.Int64())
		return pointer
	case x.integer == nil || y.integer == nil:
		return unknown(t, x, y)
	case difference:
		bytes := integerOf(new(big.Int).Sub(x.integer, y.integer), t).integer
		return integerOf(new(big.Int).Quo(bytes, stride), t)
	default:
		bytes := new(big.Int).Mul(y.integer, stride)
		return integerOf(integerOperators[operator](bytes, x.integer, bytes), t)
	}
}
