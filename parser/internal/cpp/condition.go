package cpp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// cc expands the condition of an #if, but we compute it: cc takes 2 && 3 to be
// 2, accepts calls of undefined macros, and overflows its stack on deep nesting.
// Its only callbacks within a condition are those behind __has_builtin and
// __has_include, so each condition becomes
//
//	__has_builtin($12) + __has_include("the expanded condition")
//
// where the first tells startCondition that the #if is at token 12, and the
// second brings the text to decide.

// slash stands for / in a header name, which cc would take for part of a path.
const slash = "\x02"

// startCondition is cc's HasBuiltin.
func (p *preprocessor) startCondition(name string) bool {
	defer bug.Claim()
	f := p.current()
	f.reached, _ = strconv.Atoi(name[1:]) // the normaliser wrote it
	p.undecided = true
	p.checkGrowth(f.File, tokenRange{f.reached, f.LineEnd(f.reached)})
	p.noteCondition(f.reached)
	return false
}

var unstringify = strings.NewReplacer(`\\`, `\`, `\"`, `"`, slash, "/")

// decide computes a condition that cc has expanded and made a string of.
func (p *preprocessor) decide(text string) bool {
	c := condition{p: p, rest: unstringify.Replace(text)}
	c.next()
	value := c.expression(0, true)
	if c.token != "" {
		c.unexpected()
	}
	if p.undecided = false; c.err != nil && p.err == nil {
		p.err = diag.Errorf(p.pos(), "invalid condition: %v", c.err)
	}
	return value.bits != 0
}

// number is an intmax_t or uintmax_t.
type number struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) number {
	if b {
		return number{bits: 1}
	}
	return number{}
}

// condition computes as it parses. After an error it sees no more tokens.
type condition struct {
	p     *preprocessor
	token string
	kind  scan.Kind
	rest  string
	depth int
	err   error
}

func (c *condition) next() {
	c.token, c.rest = "", strings.TrimLeft(c.rest, " ")
	if c.rest == "" {
		return
	}
	kind, n := scan.Lex(c.rest)
	// Tokens that were apart may have run together, as in 0xE+1 or --1.
	if sign := strings.IndexAny(c.rest[1:n], "+-"); sign >= 0 && (kind == scan.Number || kind == scan.Punct) {
		n = sign + 1
	}
	c.token, c.kind, c.rest = c.rest[:n], kind, c.rest[n:]
}

func (c *condition) fail(err error) number {
	if c.err == nil {
		c.err, c.token, c.rest = err, "", ""
	}
	return number{}
}

func (c *condition) unexpected() number {
	if c.token == "" {
		return c.fail(errors.New("it is incomplete"))
	}
	return c.fail(fmt.Errorf("unexpected %q", c.token))
}

func (c *condition) expect(token string) {
	if c.token != token {
		c.unexpected()
	}
	c.next()
}

var precedence = map[string]int{
	",": 1, "?": 2, "||": 3, "&&": 4, "|": 5, "^": 6, "&": 7, "==": 8, "!=": 8, "<": 9, "<=": 9, ">": 9, ">=": 9,
	"<<": 10, ">>": 10, "+": 11, "-": 11, "*": 12, "/": 12, "%": 12,
}

const unaryPrecedence = 13

// expression reads operators that bind tighter than above. It is not live where
// &&, || or ?: skips it.
func (c *condition) expression(above int, live bool) number {
	if c.depth++; c.depth > maxNesting {
		return c.fail(fmt.Errorf("parentheses or operators are nested more than %d deep", maxNesting))
	}
	x := c.operand(live)
	for precedence[c.token] > above {
		operator, set := c.token, x.bits != 0
		c.next()
		if operator == "?" {
			yes := c.expression(0, live && set)
			c.expect(":")
			if x = c.expression(precedence[","], live && !set); set {
				x.bits = yes.bits
			}
			x.unsigned = x.unsigned || yes.unsigned
			continue
		}
		skipped := operator == "&&" && !set || operator == "||" && set
		y := c.expression(precedence[operator], live && !skipped)
		if y.bits == 0 && (operator == "/" || operator == "%") {
			if y.bits = 1; live {
				c.fail(errors.New("division by zero"))
			}
		}
		x = x.apply(operator, y)
	}
	c.depth--
	return x
}

func (c *condition) operand(live bool) number {
	token, kind := c.token, c.kind
	if token == "" || kind != scan.Ident && kind != scan.Number && kind != scan.Char && !slices.Contains([]string{"(", "!", "~", "+", "-"}, token) {
		return c.unexpected()
	}
	c.next()
	switch {
	case kind == scan.Ident && c.token == "(":
		return c.query(token)
	case kind == scan.Ident:
		return truth(token == "true" && c.p.config.Standard == cdecl.GNU23)
	case kind == scan.Number:
		n, ok := scan.ParseInteger(token)
		if !ok {
			return c.fail(fmt.Errorf("%s is not a valid integer", token))
		}
		return number{n.Value, n.Unsigned || int64(n.Value) < 0}
	case kind == scan.Char:
		return c.character(token)
	case token == "(":
		x := c.expression(0, live)
		c.expect(")")
		return x
	}
	switch x := c.expression(unaryPrecedence, live); token {
	case "!":
		return truth(x.bits == 0)
	case "~":
		return number{^x.bits, x.unsigned}
	default:
		return number{}.apply(token, x)
	}
}

func (c *condition) character(literal string) number {
	size, signed := int64(4), c.p.config.Target == cdecl.LinuxAMD64
	switch scan.Prefix(literal) {
	case "":
		size = 1
	case "u8":
		size, signed = 1, false
	case "u":
		size, signed = 2, false
	case "U":
		signed = false
	}
	value, err := scan.CharValue(literal, size, signed)
	if err != nil {
		return c.fail(err)
	}
	return number{uint64(value), !signed && value >= 0}
}

// query answers __has_include(operand) and its kind.
func (c *condition) query(name string) number {
	operand, rest, closed := strings.Cut(c.rest, ")")
	if operand, c.rest = strings.TrimSpace(operand), rest; !closed {
		return c.fail(errors.New("it is incomplete"))
	}
	c.next()
	if name != "__has_include" && name != "__has_include_next" {
		answer, known := compilerHas(c.p.config.Target, name, strings.ReplaceAll(operand, " ", ""))
		if !known {
			return c.fail(fmt.Errorf("%s is not defined as a function-like macro", strings.TrimSuffix(name, "$")))
		}
		return number{bits: answer}
	}
	if strings.HasPrefix(operand, `"<`) {
		operand = strings.Trim(operand, `"`)
	}
	r, ok := newRequest(operand, name == "__has_include_next")
	if !ok {
		return c.fail(fmt.Errorf(`%s expects "name" or <name>`, name))
	}
	_, found := c.p.folders.find(r, c.p.current().location)
	return truth(found)
}

func (x number) apply(operator string, y number) number {
	unsigned := x.unsigned || y.unsigned
	less := x.bits < y.bits
	if !unsigned {
		less = int64(x.bits) < int64(y.bits)
	}
	switch operator {
	case ",":
		return y
	case "&&":
		return truth(x.bits != 0 && y.bits != 0)
	case "||":
		return truth(x.bits != 0 || y.bits != 0)
	case "==", "!=":
		return truth((x.bits == y.bits) == (operator == "=="))
	case "<", ">=":
		return truth(less == (operator == "<"))
	case "<=", ">":
		return truth((less || x.bits == y.bits) == (operator == "<="))
	case "<<", ">>":
		return x.shift(operator == "<<", y)
	}
	if unsigned {
		return number{arithmetic(operator, x.bits, y.bits), true}
	}
	return number{bits: uint64(arithmetic(operator, int64(x.bits), int64(y.bits)))}
}

// shift goes the other way for a negative count, as gcc's preprocessor does.
func (x number) shift(left bool, count number) number {
	if !count.unsigned && int64(count.bits) < 0 {
		left, count.bits = !left, -count.bits
	}
	switch {
	case left:
		x.bits <<= count.bits
	case x.unsigned:
		x.bits >>= count.bits
	default:
		x.bits = uint64(int64(x.bits) >> count.bits)
	}
	return x
}

func arithmetic[T int64 | uint64](operator string, x, y T) T {
	switch operator {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	case "%":
		return x % y
	case "&":
		return x & y
	case "|":
		return x | y
	default:
		return x ^ y
	}
}
