package sema

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

func (c *Checker) number(t *scan.Token) operand {
	const maxLength = 1000
	if len(t.Text) > maxLength {
		fail(t, "a number has more than %d characters", maxLength)
	}
	literal := strings.ReplaceAll(t.Text, "'", "")
	if x, ok := c.integerLiteral(literal); ok {
		return x
	}
	literal = strings.ToLower(literal)
	x, ok := c.floatLiteral(literal)
	if strings.HasSuffix(strings.TrimSuffix(literal, "u"), "wb") {
		unsupported(t, "_BitInt is not supported")
	}
	if !ok {
		fail(t, "%s is not a valid number, or is too large", t.Text)
	}
	return x
}

func (c *Checker) integerLiteral(literal string) (operand, bool) {
	n, ok := scan.ParseInteger(literal)
	if !ok {
		return operand{}, false
	}
	value := new(big.Int).SetUint64(n.Value)
	for _, name := range []string{"int", "long", "long long"}[n.Longs:] {
		if t := c.model.Type(name); !n.Unsigned && fits(value, t) {
			return operand{typ: t, integer: value}, true
		}
		if t := c.model.Type("unsigned " + name); (n.Unsigned || literal[0] == '0') && fits(value, t) {
			return operand{typ: t, integer: value}, true
		}
	}
	return operand{typ: c.model.Type("__int128"), integer: value}, true
}

var floatSyntax = regexp.MustCompile(`^(?:(0x[0-9a-f]*\.?[0-9a-f]*)p([-+]?\d+)|(\d*\.\d*|\d+)(?:e([-+]?\d+))?)([a-z0-9]*)$`)

var floatSuffixes = map[string]string{
	"": "double", "d": "double", "f": "float", "l": "long double",
	"f16": "_Float16", "f32": "_Float32", "f64": "_Float64", "f128": "_Float128", "f32x": "_Float32x", "f64x": "_Float64x",
	"q": "_Float128", "w": "long double", "df": "_Decimal32", "dd": "_Decimal64", "dl": "_Decimal128",
}

func (c *Checker) floatLiteral(literal string) (operand, bool) {
	match := floatSyntax.FindStringSubmatch(literal)
	if match == nil {
		return operand{}, false
	}
	mantissa, exponent, suffix := match[1]+match[3], match[2]+match[4], strings.Trim(match[5], "ij")
	t := c.model.Type(floatSuffixes[suffix])
	if suffix == "q" && c.model.Target == cdecl.LinuxARM64 {
		t = c.model.Type("long double")
	}
	if t == nil || exponent == "" && !strings.Contains(mantissa, ".") {
		return operand{}, false
	}
	if suffix != match[5] {
		return operand{typ: layout.Complex(t), why: "is a complex number"}, true
	}
	// Beyond this every format has overflowed or underflowed. So has Atoi, which
	// then returns the nearest value that it can.
	const maxExponent = 25_000
	power, _ := strconv.Atoi(exponent)
	marker := "e"
	if match[1] != "" {
		marker = "p"
	}
	exact, ok := new(big.Rat).SetString(mantissa + marker + strconv.Itoa(max(-maxExponent, min(power, maxExponent))))
	if !ok {
		return operand{}, false
	}
	// Enough bits to tell on which side of a tie the literal falls.
	precision := uint(exactBits + exact.Num().BitLen() + exact.Denom().BitLen())
	return c.floatOf(&float{new(big.Float).SetPrec(precision).SetRat(exact)}, t), true
}
