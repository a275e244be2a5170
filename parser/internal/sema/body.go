package sema

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// returned returns what a function's body returns, if that is all that it does
// and an Expr can hold it.
func (c *Checker) returned(body []scan.Token, s *cdecl.Signature) *cdecl.Expr {
	if body[1].Text != "return" {
		return nil
	}
	expression, rest := syntax.Cut(body[2 : len(body)-1])
	if slices.ContainsFunc(rest, func(t scan.Token) bool { return t.Text != ";" }) {
		return nil
	}
	return c.body(expression, s)
}

// body returns tokens as an expression of the parameters of s, or nil.
func (c *Checker) body(tokens []scan.Token, s *cdecl.Signature) *cdecl.Expr {
	if len(tokens) == 0 || s.Variadic || !isWord(s.Result) || slices.ContainsFunc(tokens, func(t scan.Token) bool { return t.Text == "{" }) {
		return nil
	}
	var body *cdecl.Expr
	// Whatever we cannot follow here is left to the C compiler.
	_ = c.try(func() {
		c.openScratch()
		c.scope.signature, c.readsConstants = s, true
		x := c.convert(c.value(c.parse(&tokens[0], tokens)), s.Result, &tokens[0])
		switch {
		case x.integer != nil:
			body = &cdecl.Expr{Op: cdecl.OpConst, Type: s.Result, Int: x.integer}
		case x.expr == nil, len(c.scope.enums) > 0, isPointer(s.Result) && usesPointer(x.expr):
			// A pointer that came in as one must not pass through an integer.
		case isPointer(s.Result):
			body = &cdecl.Expr{Op: cdecl.OpConvert, Type: s.Result, Args: []*cdecl.Expr{x.expr}}
		default:
			body = x.expr
		}
	})
	return body
}

func usesPointer(e *cdecl.Expr) bool {
	return isPointer(e.Type) || slices.ContainsFunc(e.Args, usesPointer)
}

// isWord reports whether an Expr can have type t.
func isWord(t *cdecl.Type) bool { return isPointer(t) || t.Integer() != nil && t.Sizeof() <= 8 }

// carrier returns the type that holds a t within an Expr, or nil if none can.
func (c *Checker) carrier(t *cdecl.Type) *cdecl.Type {
	switch {
	case isPointer(t):
		return c.ulong()
	case isWord(t):
		return t
	default:
		return nil
	}
}

func (c *Checker) paramExpr(t *cdecl.Type, index int) *cdecl.Expr {
	if !isWord(t) {
		return nil
	}
	param := &cdecl.Expr{Op: cdecl.OpParam, Type: unqualified(t), Param: index}
	if isPointer(t) {
		return &cdecl.Expr{Op: cdecl.OpConvert, Type: c.ulong(), Args: []*cdecl.Expr{param}}
	}
	return param
}

func (c *Checker) convertExpr(e *cdecl.Expr, t *cdecl.Type) *cdecl.Expr {
	t = c.carrier(t)
	switch {
	case e == nil || t == nil:
		return nil
	case e.Type.Kind == t.Kind && e.Type.Name == t.Name && e.Type.Typedef == t.Typedef && e.Type.Enum == t.Enum:
		return e
	default:
		return &cdecl.Expr{Op: cdecl.OpConvert, Type: t, Args: []*cdecl.Expr{e}}
	}
}

// newExpr returns an operation of type t, or nil if an Expr cannot hold it.
func (c *Checker) newExpr(op cdecl.Op, operator string, t *cdecl.Type, args ...operand) *cdecl.Expr {
	e := &cdecl.Expr{Op: op, Type: c.carrier(t), Operator: operator}
	for _, x := range args {
		arg := x.expr
		if x.integer != nil {
			arg = &cdecl.Expr{Op: cdecl.OpConst, Type: c.carrier(x.typ), Int: x.integer}
		}
		if arg == nil || arg.Type == nil || e.Type == nil {
			return nil
		}
		e.Args = append(e.Args, arg)
	}
	return e
}
