package parser_test

import (
	"fmt"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
)

// wrap converts n to the integer or pointer type t.
func wrap(n *big.Int, t *cdecl.Type) *big.Int {
	integer, unused := t.Integer(), 64-8*t.Sizeof()
	switch {
	case integer != nil && integer.Kind == cdecl.KindBool:
		return truth(n.Sign() != 0)
	case integer != nil && integer.Signed:
		return big.NewInt(int64(low64(n)) << unused >> unused)
	default:
		return new(big.Int).SetUint64(low64(n) << unused >> unused)
	}
}

func truth(b bool) *big.Int {
	if b {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// interpret returns the value of e, or nil where C leaves that undefined. It
// makes no conversion that e does not spell out.
func interpret(e *cdecl.Expr, params []*big.Int) *big.Int {
	var args []*big.Int
	for _, arg := range e.Args {
		if args = append(args, interpret(arg, params)); last(args) == nil {
			return nil
		}
	}
	switch e.Op {
	case cdecl.OpConst:
		return e.Int
	case cdecl.OpParam:
		return params[e.Param]
	case cdecl.OpConvert:
		return wrap(args[0], e.Type)
	case cdecl.OpChoose:
		if args[0].Sign() != 0 {
			return args[1]
		}
		return args[2]
	case cdecl.OpUnary:
		results := map[string]*big.Int{"-": new(big.Int).Neg(args[0]), "~": new(big.Int).Not(args[0]), "!": truth(args[0].Sign() == 0)}
		return wrap(results[e.Operator], e.Type)
	default:
		return interpretBinary(e, args[0], args[1])
	}
}

func interpretBinary(e *cdecl.Expr, x, y *big.Int) *big.Int {
	z := new(big.Int)
	switch e.Operator {
	case "&&":
		return truth(x.Sign() != 0 && y.Sign() != 0)
	case "||":
		return truth(x.Sign() != 0 || y.Sign() != 0)
	case "<<", ">>":
		if y.Sign() < 0 || y.Cmp(big.NewInt(8*e.Type.Sizeof())) >= 0 {
			return nil
		}
		if e.Operator == "<<" {
			return wrap(z.Lsh(x, uint(y.Uint64())), e.Type)
		}
		return z.Rsh(x, uint(y.Uint64()))
	}
	if a, b := e.Args[0].Type.Integer(), e.Args[1].Type.Integer(); a.Size != b.Size || a.Signed != b.Signed {
		panic(fmt.Sprintf("the operands of %s are %s and %s", e.Operator, a, b))
	}
	order := x.Cmp(y)
	if holds, ok := map[string]bool{"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0, "==": order == 0, "!=": order != 0}[e.Operator]; ok {
		return truth(holds)
	}
	if y.Sign() == 0 && (e.Operator == "/" || e.Operator == "%") {
		return nil
	}
	operations := map[string]func(x, y *big.Int) *big.Int{"+": z.Add, "-": z.Sub, "*": z.Mul, "/": z.Quo, "%": z.Rem, "&": z.And, "|": z.Or, "^": z.Xor}
	return wrap(operations[e.Operator](x, y), e.Type)
}
