package sema

import (
	"math"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// operand is what is known of an expression: always its type, and perhaps more.
type operand struct {
	typ *cdecl.Type
	at  *scan.Token

	// A constant has one of these.
	integer *big.Int // of a pointer too
	float   *float
	text    *text

	// For anything else, why says what stands in the way, in words that finish
	// "it ...". expr is set if the value depends only on parameters; for a
	// pointer, expr is the unsigned long that it converts to.
	why  string
	expr *cdecl.Expr

	// target is set for a pointer that the linker settles.
	target *cdecl.Address

	// For an lvalue.
	storage storage
	place   *cdecl.Address // if the linker settles it
	address *big.Int       // if that is constant, as in the usual offsetof
	width   int            // of a bit-field
	align   int64          // if not that of the type
}

var one = big.NewInt(1)

func (c *Checker) int() *cdecl.Type   { return c.model.Type("int") }
func (c *Checker) long() *cdecl.Type  { return c.model.Type("long") }
func (c *Checker) ulong() *cdecl.Type { return c.model.Type("unsigned long") }

// unknown returns an operand of type t that is not constant because the first
// of the causes that is not constant is not.
func unknown(t *cdecl.Type, causes ...operand) operand {
	for _, cause := range causes {
		if cause.why != "" {
			return operand{typ: t, why: cause.why}
		}
	}
	return operand{typ: t, why: "uses an address, a complex number or the like"}
}

// integerOf returns n as a constant of the integer or pointer type t.
func integerOf(n *big.Int, t *cdecl.Type) operand {
	if fits(n, t) {
		return operand{typ: t, integer: n}
	}
	modulus := new(big.Int).Lsh(one, uint(8*t.Sizeof()))
	n = new(big.Int).Mod(n, modulus)
	if !fits(n, t) {
		n.Sub(n, modulus)
	}
	return operand{typ: t, integer: n}
}

func (c *Checker) boolean(b bool) operand {
	if b {
		return operand{typ: c.int(), integer: big.NewInt(1)}
	}
	return operand{typ: c.int(), integer: new(big.Int)}
}

// fits reports whether the integer or pointer type t can hold n.
func fits(n *big.Int, t *cdecl.Type) bool {
	bits := int(8 * t.Sizeof())
	switch integer := t.Integer(); {
	case integer == nil || !integer.Signed:
		return n.Sign() >= 0 && n.BitLen() <= bits
	case n.Sign() < 0:
		return new(big.Int).Not(n).BitLen() < bits
	default:
		return n.BitLen() < bits
	}
}

// truth reports whether x is not zero, and whether that is known.
func (x operand) truth() (value, known bool) {
	switch {
	case x.integer != nil:
		return x.integer.Sign() != 0, true
	case x.float != nil:
		return !x.float.isZero(), true
	default:
		return true, x.text != nil
	}
}

// value evaluates e for its value, so that an array or function is a pointer.
func (c *Checker) value(e *syntax.Expr) operand { return c.decay(c.evaluate(e)) }

func (c *Checker) decay(x operand) operand {
	if t := c.decayed(x.typ); t != x.typ {
		c.found.temporary = c.found.temporary || x.storage != lasting
		x.typ, x.integer, x.target = t, x.address, x.place
	}
	if x.integer != nil {
		x.why = ""
	}
	x.typ, x.storage, x.place, x.address, x.align = unqualified(x.typ), noObject, nil, nil, 0
	return x
}

// asInteger returns the value of x, which as what must be a constant integer.
func (c *Checker) asInteger(x operand, what string) *big.Int {
	switch {
	case x.typ.Integer() == nil:
		fail(x.at, "%s must be an integer", what)
	case x.integer == nil && !c.found.readsState && !c.found.flawed && !c.amongParameters():
		// A compiler folds more than C requires, and more than we do.
		unsupported(x.at, "%s cannot be worked out: it %s", what, unknown(x.typ, x).why)
	case x.integer == nil:
		fail(x.at, "%s must be a constant, but it %s", what, unknown(x.typ, x).why)
	}
	return x.integer
}

// asSize is asInteger for a number of bytes, bits or elements.
func (c *Checker) asSize(x operand, what string) int64 {
	n := c.asInteger(x, what)
	if n.Sign() < 0 || !n.IsInt64() || n.Int64() > layout.MaxSize {
		fail(x.at, "%s cannot be %v", what, n)
	}
	return n.Int64()
}

func (c *Checker) size(e *syntax.Expr, what string) int64 { return c.asSize(c.value(e), what) }

// constant returns x as a Value, or says why it is none in words that finish "it ...".
func (c *Checker) constant(x operand) (*cdecl.Value, string) {
	switch {
	case x.typ == c.nullptrType:
		c.require(false)
		return nil, "has type nullptr_t, which is not supported"
	case x.integer != nil:
		return &cdecl.Value{Kind: cdecl.ValueInt, Type: x.typ, Int: x.integer}, ""
	case x.text != nil && x.text.exact:
		return &cdecl.Value{Kind: cdecl.ValueString, Type: x.typ, String: x.text.value}, ""
	case x.text != nil:
		return nil, "is a wide string that is not valid Unicode"
	case x.float == nil:
		return nil, unknown(x.typ, x).why
	case x.float.isNaN():
		return &cdecl.Value{Kind: cdecl.ValueFloat, Type: x.typ, Float: math.NaN()}, ""
	}
	f, accuracy := x.float.number.Float64()
	if accuracy != big.Exact {
		return nil, "is a " + x.typ.Underlying().Name + " that a float64 cannot hold exactly"
	}
	return &cdecl.Value{Kind: cdecl.ValueFloat, Type: x.typ, Float: f}, ""
}
