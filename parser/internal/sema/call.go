package sema

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

func (c *Checker) call(e *syntax.Expr) operand {
	callee, args := e.Args[0], e.Args[1:]
	why := "calls a function"
	if callee.Op == syntax.Name {
		name, isBuiltin := strings.CutPrefix(callee.At.Text, "__builtin_")
		if isBuiltin && c.lookup(callee.At.Text).function == nil {
			return c.builtin(name, args, callee.At)
		}
		why = "calls " + callee.At.Text
	}
	signature := c.dereference(c.value(callee), e.At).typ.Underlying().Signature
	if signature == nil {
		fail(e.At, "what is called is not a function")
	}
	if n := len(signature.Params); len(args) < n || len(args) > n && !signature.Variadic && !signature.Unprototyped {
		fail(e.At, "the function takes %d arguments, not %d", n, len(args))
	}
	for i, arg := range args {
		x := c.value(arg)
		c.require(x.typ.IsComplete() && (i >= len(signature.Params) || c.isAssignable(x, signature.Params[i].Type)))
	}
	c.found.effects = true
	return operand{typ: signature.Result, why: why}
}

// builtin evaluates a call of __builtin_name, for the names that can be constant.
func (c *Checker) builtin(name string, args []*syntax.Expr, at *scan.Token) operand {
	switch n := len(args); {
	case name == "offsetof" && n == 1:
		outer := c.inOffsetof
		c.inOffsetof = true
		x := c.evaluate(args[0])
		if c.inOffsetof = outer; x.address == nil {
			return operand{typ: c.ulong(), why: "takes an offset that varies"}
		}
		return integerOf(x.address, c.ulong())
	case name == "types_compatible_p" && n == 2:
		return c.boolean(c.alike(c.evaluate(args[0]).typ, c.evaluate(args[1]).typ))
	case name == "choose_expr" && n == 3:
		if c.asInteger(c.value(args[0]), "the condition").Sign() != 0 {
			return c.evaluate(args[1])
		}
		return c.evaluate(args[2])
	case name == "constant_p" && n == 1:
		x := c.value(args[0])
		if _, known := x.truth(); known {
			return c.boolean(true)
		}
		return unknown(c.int(), x) // the optimiser may yet find it constant
	case name == "expect" && n == 2:
		return c.convert(c.value(args[0]), c.long(), at)
	case n == 0:
		if t := c.floatBuiltin(name, "inf", "huge_val"); t != nil {
			return c.floatOf(&float{new(big.Float).SetInf(false)}, t)
		}
	case n == 1:
		if x, ok := c.unaryBuiltin(name, c.value(args[0]), at); ok {
			return x
		}
	}
	panic(&obstacle{at: at, message: at.Text + " is not supported here"})
}

// floatBuiltin returns the type that follows one of the stems in name, or nil.
func (c *Checker) floatBuiltin(name string, stems ...string) *cdecl.Type {
	for _, stem := range stems {
		if suffix, ok := strings.CutPrefix(name, stem); ok {
			return c.model.Type(floatSuffixes[suffix])
		}
	}
	return nil
}

func (c *Checker) unaryBuiltin(name string, x operand, at *scan.Token) (operand, bool) {
	if t := c.floatBuiltin(name, "nan"); t != nil && x.text != nil && x.text.value == "" {
		return c.floatOf(&float{}, t), true
	}
	if name == "strlen" && x.text != nil {
		before, _, _ := strings.Cut(x.text.value, "\x00")
		return integerOf(big.NewInt(int64(len(before))), c.ulong()), true
	}
	if width, ok := strings.CutPrefix(name, "bswap"); ok {
		n, _ := strconv.Atoi(width) // 0 finds no type
		t := c.model.Integer(int64(n/8), false)
		if t == nil {
			return x, false
		}
		if x = c.convert(x, t, at); x.integer == nil {
			return unknown(t, x), true
		}
		bytes := x.integer.FillBytes(make([]byte, t.Size))
		slices.Reverse(bytes)
		return integerOf(new(big.Int).SetBytes(bytes), t), true
	}
	stem, t := strings.TrimRight(name, "l"), c.ulong()
	if stem == name {
		t = c.model.Type("unsigned int")
	}
	count := bitCounts[stem]
	if count == nil {
		return x, false
	}
	if x = c.convert(x, t, at); x.integer == nil {
		return unknown(c.int(), x), true
	}
	if x.integer.Sign() == 0 && (stem == "clz" || stem == "ctz") {
		return c.undefined(c.int(), "counts the zeros of 0, which is undefined"), true
	}
	return integerOf(big.NewInt(int64(count(x.integer.Uint64(), int(8*t.Size)))), c.int()), true
}

var bitCounts = map[string]func(n uint64, width int) int{
	"clz":      func(n uint64, width int) int { return width - bits.Len64(n) },
	"ctz":      func(n uint64, _ int) int { return bits.TrailingZeros64(n) },
	"ffs":      func(n uint64, _ int) int { return bits.Len64(n & -n) },
	"popcount": func(n uint64, _ int) int { return bits.OnesCount64(n) },
	"parity":   func(n uint64, _ int) int { return bits.OnesCount64(n) % 2 },
}
