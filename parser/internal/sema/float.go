package sema

import (
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
)

// float is a floating-point constant of any format.
type float struct {
	number *big.Float // nil for NaN
}

// exactBits is so far beyond any format that rounding to it first does no harm.
const exactBits = 400

func (f *float) isNaN() bool  { return f.number == nil }
func (f *float) isZero() bool { return !f.isNaN() && f.number.Sign() == 0 }

// truncate returns the integer part, or nil if there is none.
func (f *float) truncate() *big.Int {
	if f.isNaN() {
		return nil
	}
	n, _ := f.number.Int(nil)
	return n
}

// format is a binary format, with exponents as in float.h.
type format struct{ precision, minExp, maxExp int }

// formatOf returns the zero format for a type whose constants we do not compute:
// decimals, and half precision, which gcc widens in ways that vary.
func (c *Checker) formatOf(t *cdecl.Type) format {
	switch name := t.Underlying().Name; name {
	case "float", "_Float32":
		return format{24, -125, 128}
	case "double", "_Float64", "_Float32x":
		return format{53, -1021, 1024}
	case "long double", "_Float64x", "_Float128":
		if c.model.Target == cdecl.LinuxAMD64 && name != "_Float128" {
			return format{64, -16381, 16384}
		}
		return format{113, -16381, 16384}
	default:
		return format{}
	}
}

// floatOf returns f rounded to a constant of type t.
func (c *Checker) floatOf(f *float, t *cdecl.Type) operand {
	format := c.formatOf(t)
	switch {
	case format.precision == 0:
		return operand{typ: t, why: "has type " + t.String() + ", which is not supported in a constant"}
	case f.isNaN() || f.isZero() || f.number.IsInf():
		return operand{typ: t, float: f}
	default:
		return operand{typ: t, float: &float{format.round(f.number)}}
	}
}

func (f format) round(x *big.Float) *big.Float {
	rounded := new(big.Float)
	if precision := f.precision - max(f.minExp-x.MantExp(nil), 0); precision > 0 {
		if rounded.SetPrec(uint(precision)).Set(x); rounded.MantExp(nil) > f.maxExp {
			rounded.SetInf(x.Signbit())
		}
		return rounded
	}
	// It lies between zero and the smallest subnormal number.
	half := new(big.Float).SetMantExp(big.NewFloat(1), f.minExp-f.precision-1)
	if new(big.Float).Abs(x).Cmp(half) > 0 {
		rounded.Add(half, half)
	}
	if x.Signbit() {
		rounded.Neg(rounded)
	}
	return rounded
}

// arithmetic applies one of + - * /, without rounding to a format.
func (f *float) arithmetic(operator string, g *float) *float {
	if f.isNaN() || g.isNaN() {
		return &float{}
	}
	x, y, z := f.number, g.number, new(big.Float).SetPrec(exactBits)
	infinite := x.IsInf() && y.IsInf()
	switch {
	case operator == "+" && (!infinite || x.Sign() == y.Sign()):
		return &float{z.Add(x, y)}
	case operator == "-" && (!infinite || x.Sign() != y.Sign()):
		return &float{z.Sub(x, y)}
	case operator == "*" && (!x.IsInf() || !g.isZero()) && (!y.IsInf() || !f.isZero()):
		return &float{z.Mul(x, y)}
	case operator == "/" && !infinite && (!f.isZero() || !g.isZero()):
		return &float{z.Quo(x, y)}
	default:
		return &float{}
	}
}

func (f *float) negate() *float {
	if f.isNaN() {
		return f
	}
	return &float{new(big.Float).Neg(f.number)}
}
