package syntax

import (
	"modernc.org/cc/v4"

	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// declarator converts n, which is nil for a bit-field with no name.
func (p *Parser) declarator(n *cc.Declarator, start, end int) *Declarator {
	d := &Declarator{Attributes: append(p.take(end), p.take(start)...), Last: p.before(end)}
	if n != nil {
		p.derive(d, n)
	}
	return d
}

// before returns the token before item i, even if that was lifted.
func (p *Parser) before(i int) *scan.Token { return &p.tokens[max(p.items[i].source-1, 0)] }

func (p *Parser) derive(d *Declarator, n *cc.Declarator) {
	p.derivePointers(d, n.Pointer)
	for direct := n.DirectDeclarator; ; direct = direct.DirectDeclarator {
		at := p.index(direct.Token)
		switch direct.Case {
		case cc.DirectDeclaratorIdent:
			if p.items[at].text != noName {
				d.Name = p.source(at)
			}
			d.Attributes = append(d.Attributes, p.take(at+1)...)
			return
		case cc.DirectDeclaratorDecl:
			p.deriveAttributed(d, at+1)
			p.derive(d, direct.Declarator)
			return
		case cc.DirectDeclaratorFuncParam:
			p.deriveFunction(d, direct.ParameterTypeList, at, p.index(direct.Token2))
		case cc.DirectDeclaratorFuncIdent:
			names := p.tokens[p.items[at].source+1 : p.items[p.index(direct.Token2)].source]
			d.Derivations = append(d.Derivations, Derivation{Kind: Function, At: p.source(at), OldStyle: true, Names: names})
		default:
			p.deriveArray(d, direct.AssignmentExpression, at)
		}
	}
}

func (p *Parser) deriveAbstract(d *Declarator, n *cc.AbstractDeclarator) {
	if n == nil {
		return
	}
	p.derivePointers(d, n.Pointer)
	for direct := n.DirectAbstractDeclarator; direct != nil; direct = direct.DirectAbstractDeclarator {
		at := p.index(direct.Token)
		switch direct.Case {
		case cc.DirectAbstractDeclaratorDecl:
			p.deriveAttributed(d, at+1)
			p.deriveAbstract(d, direct.AbstractDeclarator)
		case cc.DirectAbstractDeclaratorFunc:
			p.deriveFunction(d, direct.ParameterTypeList, at, p.index(direct.Token2))
		default:
			p.deriveArray(d, direct.AssignmentExpression, at)
		}
	}
}

func (p *Parser) derivePointers(d *Declarator, n *cc.Pointer) {
	for ; n != nil; n = n.Pointer {
		i := p.index(n.Token)
		if n.Case == cc.PointerBlock {
			fail(p.syntaxError(p.items[i].source))
		}
		pointer, end := Derivation{Kind: Pointer, At: p.source(i)}, i+1
		for ; p.items[end].class == qualifier; end++ {
			pointer.add(p.items[end].text)
		}
		d.Derivations = append(d.Derivations, pointer)
		for i++; i <= end; i++ {
			p.deriveAttributed(d, i)
		}
	}
}

func (p *Parser) deriveAttributed(d *Declarator, i int) {
	if attributes := p.take(i); len(attributes) > 0 {
		d.Derivations = append(d.Derivations, Derivation{Kind: Attributed, At: attributes[0].At, Attributes: attributes})
	}
}

func (p *Parser) deriveArray(d *Declarator, length cc.ExpressionNode, open int) {
	array := Derivation{Kind: Array, At: p.source(open)}
	if length != nil {
		array.Len = p.expr(length)
	}
	d.Derivations = append(d.Derivations, array)
}

func (p *Parser) deriveFunction(d *Declarator, n *cc.ParameterTypeList, open, end int) {
	function := Derivation{Kind: Function, At: p.source(open)}
	if n != nil {
		function.Params, function.Variadic = p.params(n, open+1, end), n.Case == cc.ParameterTypeListVar
	}
	d.Derivations = append(d.Derivations, function)
}

func (p *Parser) params(n *cc.ParameterTypeList, start, last int) []*Declaration {
	if n.Case == cc.ParameterTypeListVar {
		last = p.index(n.Token)
	}
	var params []*Declaration
	for list := n.ParameterList; list != nil; list = list.ParameterList {
		end, param := last, list.ParameterDeclaration
		if list.ParameterList != nil {
			end = p.index(list.ParameterList.Token)
		}
		if param.DeclarationSpecifiers == nil {
			fail(p.syntaxError(p.items[start].source))
		}
		d := &Declaration{First: p.source(start), Last: p.source(end)}
		p.declarationSpecifiers(d, param.DeclarationSpecifiers)
		declarator := p.declarator(param.Declarator, p.specifiersEnd(&d.Specifiers, start), end)
		p.deriveAbstract(declarator, param.AbstractDeclarator)
		d.Declarators = []*Declarator{declarator}
		params = append(params, d)
		start = end + 1
	}
	return params
}
