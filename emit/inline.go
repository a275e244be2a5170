package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

// inlines prints the functions that never enter C.
func (f *goFile) inlines() {
	for _, fn := range f.pkg.Funcs {
		if fn.Body != nil && fn.Body.Op == gobind.OpLiteral {
			f.declare(fn.Doc...).Func().Id(fn.Name).Add(f.signature(fn)).Block(f.literalBody(fn.Body)...)
		} else if fn.Body != nil {
			f.declare(fn.Doc...).Func().Id(fn.Name).Add(f.signature(fn)).Block(jen.Return(f.expr(fn.Body)))
		}
	}
}

func (f *goFile) expr(e *gobind.Expr) *jen.Statement {
	switch e.Op {
	case gobind.OpConst:
		if e.Type.IsPointer() {
			return jen.Id("ucxgenSentinel").Types(f.typ(e.Type)).Call(integer(e.Int, true))
		}
		if !e.Type.IsInteger() {
			return jen.Lit(e.Int.Sign() != 0)
		}
		return f.convert(e.Type, integer(e.Int, e.Int.BitLen() > 8))
	case gobind.OpParam:
		return jen.Id(e.Param.Name)
	case gobind.OpConvert:
		return f.conversion(e.Args[0], e.Type)
	case gobind.OpChoose:
		return call("ucxgenChoose", f.expr(e.Args[0]), f.expr(e.Args[1]), f.expr(e.Args[2]))
	case gobind.OpUnary:
		if e.Operator == "~" {
			return jen.Op("^").Add(f.operand(e.Args[0]))
		}
		return jen.Op(e.Operator).Add(f.operand(e.Args[0]))
	default:
		return f.operand(e.Args[0]).Op(e.Operator).Add(f.operand(e.Args[1]))
	}
}

// operand is expr in parentheses where needed: Go's precedence is not C's.
func (f *goFile) operand(e *gobind.Expr) *jen.Statement {
	if e.Op == gobind.OpBinary || e.Op == gobind.OpUnary || e.Op == gobind.OpConvert && !e.Type.IsInteger() {
		return jen.Parens(f.expr(e))
	}
	return f.expr(e)
}

func (f *goFile) conversion(e *gobind.Expr, to *gobind.Type) *jen.Statement {
	from := e.Type.Underlying().Kind
	switch {
	case e.Op == gobind.OpParam && e.Param.TakesStandIn:
		return f.convert(to, call("ucxgenAddress", pointerOf(e.Type, f.expr(e))))
	case from == gobind.KindPointer:
		return f.convert(to, unsafePointer(f.expr(e)))
	case from == gobind.KindBool && to.IsInteger():
		return f.convert(to, boolToNumber(e.Type, f.expr(e)))
	case from == gobind.KindInt && !to.IsInteger():
		return f.operand(e).Op("!=").Lit(0)
	}
	return f.convert(to, f.expr(e))
}
