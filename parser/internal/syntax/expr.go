package syntax

import (
	"modernc.org/cc/v4"

	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

func (p *Parser) expr(node cc.ExpressionNode) *Expr {
	switch n := node.(type) {
	case *cc.ConstantExpression:
		return p.expr(n.ConditionalExpression)
	case *cc.PrimaryExpression:
		return p.primary(n)
	case *cc.PostfixExpression:
		return p.postfix(n)
	case *cc.UnaryExpression:
		return p.unary(n)
	case *cc.CastExpression:
		e := p.node(Cast, n.Token, n.CastExpression)
		e.Type = p.typeName(n.TypeName, p.index(n.Token)+1, p.index(n.Token2))
		return e
	case *cc.ConditionalExpression:
		return p.node(Conditional, n.Token, n.LogicalOrExpression, n.ExpressionList, n.ConditionalExpression)
	case *cc.AssignmentExpression:
		return p.node(Update, n.Token, n.UnaryExpression, n.AssignmentExpression)
	case *cc.ExpressionList:
		e := p.node(Sequence, n.ExpressionList.Token)
		for ; n != nil; n = n.ExpressionList {
			e.Args = append(e.Args, p.expr(n.AssignmentExpression))
		}
		return e
	default:
		return p.binary(node)
	}
}

func (p *Parser) binary(node cc.ExpressionNode) *Expr {
	switch n := node.(type) {
	case *cc.MultiplicativeExpression:
		return p.node(Binary, n.Token, n.MultiplicativeExpression, n.CastExpression)
	case *cc.AdditiveExpression:
		return p.node(Binary, n.Token, n.AdditiveExpression, n.MultiplicativeExpression)
	case *cc.ShiftExpression:
		return p.node(Binary, n.Token, n.ShiftExpression, n.AdditiveExpression)
	case *cc.RelationalExpression:
		return p.node(Binary, n.Token, n.RelationalExpression, n.ShiftExpression)
	case *cc.EqualityExpression:
		return p.node(Binary, n.Token, n.EqualityExpression, n.RelationalExpression)
	case *cc.AndExpression:
		return p.node(Binary, n.Token, n.AndExpression, n.EqualityExpression)
	case *cc.ExclusiveOrExpression:
		return p.node(Binary, n.Token, n.ExclusiveOrExpression, n.AndExpression)
	case *cc.InclusiveOrExpression:
		return p.node(Binary, n.Token, n.InclusiveOrExpression, n.ExclusiveOrExpression)
	case *cc.LogicalAndExpression:
		return p.node(Binary, n.Token, n.LogicalAndExpression, n.InclusiveOrExpression)
	case *cc.LogicalOrExpression:
		return p.node(Binary, n.Token, n.LogicalOrExpression, n.LogicalAndExpression)
	default:
		panic(p.syntaxError(0))
	}
}

func (p *Parser) node(op Op, at cc.Token, args ...cc.ExpressionNode) *Expr {
	i := p.index(at)
	e := &Expr{Op: op, At: p.source(i), Operator: p.items[i].text, Args: make([]*Expr, len(args))}
	for i, arg := range args {
		if arg != nil {
			e.Args[i] = p.expr(arg)
		}
	}
	return e
}

func (p *Parser) primary(n *cc.PrimaryExpression) *Expr {
	switch n.Case {
	case cc.PrimaryExpressionIdent:
		return p.node(Name, n.Token)
	case cc.PrimaryExpressionExpr:
		return p.expr(n.ExpressionList)
	case cc.PrimaryExpressionGeneric:
		return p.generic(n.GenericSelection)
	case cc.PrimaryExpressionString:
		e := p.node(Strings, n.Token)
		start := p.items[p.index(n.Token)].source
		end := start + 1
		for end < len(p.tokens) && p.tokens[end].Kind == scan.String {
			end++
		}
		e.Literals = p.tokens[start:end]
		return e
	default:
		return p.node(Constant, n.Token)
	}
}

func (p *Parser) generic(n *cc.GenericSelection) *Expr {
	e, start := p.node(Generic, n.Token, n.AssignmentExpression), p.index(n.Token3)+1
	for list := n.GenericAssociationList; list != nil; list = list.GenericAssociationList {
		if list.Token.Ch != 0 {
			start = p.index(list.Token) + 1
		}
		var typeName *Declaration
		if association := list.GenericAssociation; association.TypeName != nil {
			typeName = p.typeName(association.TypeName, start, p.index(association.Token))
		}
		e.Cases = append(e.Cases, typeName)
		e.Args = append(e.Args, p.expr(list.GenericAssociation.AssignmentExpression))
	}
	return e
}

func (p *Parser) postfix(n *cc.PostfixExpression) *Expr {
	switch n.Case {
	case cc.PostfixExpressionIndex:
		return p.node(Index, n.Token, n.PostfixExpression, n.ExpressionList)
	case cc.PostfixExpressionCall:
		e := p.node(Call, n.Token, n.PostfixExpression)
		for list := n.ArgumentExpressionList; list != nil; list = list.ArgumentExpressionList {
			e.Args = append(e.Args, p.expr(list.AssignmentExpression))
		}
		return e
	case cc.PostfixExpressionSelect, cc.PostfixExpressionPSelect:
		e := p.node(Member, n.Token, n.PostfixExpression)
		e.At = p.source(p.index(n.Token2))
		return e
	case cc.PostfixExpressionComplit:
		e := p.node(Compound, n.Token)
		if open := p.items[p.index(n.Token2)+1].source; p.tokens[open].Text == "{" {
			e.Literals = p.tokens[open : p.closing(open)+1]
		}
		e.Type = p.typeName(n.TypeName, p.index(n.Token)+1, p.index(n.Token2))
		return e
	default:
		return p.node(Update, n.Token, n.PostfixExpression)
	}
}

func (p *Parser) unary(n *cc.UnaryExpression) *Expr {
	switch n.Case {
	case cc.UnaryExpressionSizeofType, cc.UnaryExpressionAlignofType:
		e := p.node(Measure, n.Token)
		e.Type = p.typeName(n.TypeName, p.index(n.Token2)+1, p.index(n.Token3))
		return e
	case cc.UnaryExpressionSizeofExpr, cc.UnaryExpressionAlignofExpr:
		return p.node(Measure, n.Token, n.UnaryExpression)
	case cc.UnaryExpressionInc, cc.UnaryExpressionDec:
		return p.node(Update, n.Token, n.UnaryExpression)
	case cc.UnaryExpressionReal, cc.UnaryExpressionImag:
		return p.node(Unary, n.Token, n.UnaryExpression)
	case cc.UnaryExpressionLabelAddr:
		panic(p.syntaxError(p.items[p.index(n.Token)].source))
	default:
		return p.node(Unary, n.Token, n.CastExpression)
	}
}
