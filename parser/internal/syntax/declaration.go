package syntax

import (
	"slices"
	"strings"

	"modernc.org/cc/v4"
)

// The conversions in this file work on ranges of items: start is the first of a
// construct and end the one after it. Attributes hang on the item that follows them.

func (p *Parser) convertDeclaration(d *Declaration, n *cc.Declaration) {
	p.declarationSpecifiers(d, n.DeclarationSpecifiers)
	start := p.specifiersEnd(&d.Specifiers, 0)
	for list := n.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
		end := p.index(n.Token)
		if list.InitDeclaratorList != nil {
			end = p.index(list.InitDeclaratorList.Token)
		}
		declarator := p.declarator(list.InitDeclarator.Declarator, start, end)
		if init := p.items[end].initializer; init != nil {
			declarator.Initializer, declarator.Last = init, &init[len(init)-1]
		}
		d.Declarators = append(d.Declarators, declarator)
		start = end + 1
	}
}

func (p *Parser) declarationSpecifiers(d *Declaration, n *cc.DeclarationSpecifiers) {
	for ; n != nil; n = n.DeclarationSpecifiers {
		p.typeSpecifier(&d.Specifiers, n.TypeSpecifier)
	}
}

func (p *Parser) specifierQualifiers(d *Declaration, n *cc.SpecifierQualifierList) {
	for ; n != nil; n = n.SpecifierQualifierList {
		p.typeSpecifier(&d.Specifiers, n.TypeSpecifier)
	}
}

// typeSpecifier converts the specifiers that are more than a keyword.
func (p *Parser) typeSpecifier(s *Specifiers, n *cc.TypeSpecifier) {
	if n == nil || n.Case == cc.TypeSpecifierInt {
		return
	}
	if s.hasType() {
		fail(p.source(p.index(cc.NodeTokens(n)[0])).Errorf("syntax error: two types in one declaration; a ; may be missing"))
	}
	switch n.Case {
	case cc.TypeSpecifierTypeName:
		s.Name = p.source(p.index(n.Token))
	case cc.TypeSpecifierStructOrUnion:
		s.Record = p.record(n.StructOrUnionSpecifier)
	case cc.TypeSpecifierEnum:
		s.Enum = p.enum(n.EnumSpecifier)
	case cc.TypeSpecifierTypeofExpr:
		s.OfExpr = p.expr(n.ExpressionList)
	case cc.TypeSpecifierTypeofType:
		s.OfType = p.typeName(n.TypeName, p.index(n.Token2)+1, p.index(n.Token3))
	default:
		atomic := n.AtomicTypeSpecifier
		s.OfType = p.typeName(atomic.TypeName, p.index(atomic.Token2)+1, p.index(atomic.Token3))
	}
}

// NamesType reports whether the specifiers say what the type is.
func (s *Specifiers) NamesType() bool { return s.hasType() || len(s.Keywords) > 0 }

func (s *Specifiers) hasType() bool {
	return s.Name != nil || s.Record != nil || s.Enum != nil || s.OfExpr != nil || s.OfType != nil
}

// specifiersEnd collects the keywords and attributes of the specifiers that
// begin at start, and returns the item after them.
func (p *Parser) specifiersEnd(s *Specifiers, start int) int {
	for i := start; ; i++ {
		s.Attributes = append(s.Attributes, p.take(i)...)
		switch it := &p.items[i]; it.text {
		case "typedef":
			s.Typedef = true
		case "static":
			s.Static = true
		case "extern":
			s.Extern = true
		case "_Thread_local":
			s.ThreadLocal = true
		case "int":
			s.Keywords = append(s.Keywords, keywords[p.source(i).Text].spelling)
		case "const", "volatile", "restrict", "_Nonnull":
			s.add(it.text)
		case "_Atomic", "typeof":
			s.add(it.text)
			s.Unqualified = s.Unqualified || strings.Contains(p.source(i).Text, "unqual")
			if p.items[i+1].text == "(" {
				i = p.closingItem(i + 1)
			}
		case "struct", "union", "enum":
			if p.items[i+1].text != "{" {
				i++
			}
			if p.items[i+1].text == "{" {
				i = p.closingItem(i + 1)
			}
		default:
			if it.source == len(p.tokens) || p.source(i) != s.Name {
				return i
			}
		}
	}
}

func (q *Qualifiers) add(keyword string) {
	q.Const = q.Const || keyword == "const"
	q.Volatile = q.Volatile || keyword == "volatile"
	q.Restrict = q.Restrict || keyword == "restrict"
	q.Atomic = q.Atomic || keyword == "_Atomic"
}

func (p *Parser) closingItem(open int) int {
	for i, depth := open, 0; ; i++ {
		switch p.items[i].text {
		case "(", "{":
			depth++
		case ")", "}":
			if depth--; depth == 0 {
				return i
			}
		}
	}
}

func (p *Parser) typeName(n *cc.TypeName, start, end int) *Declaration {
	d := &Declaration{First: p.source(start), Last: p.source(end - 1)}
	p.specifierQualifiers(d, n.SpecifierQualifierList)
	p.specifiersEnd(&d.Specifiers, start)
	declarator := &Declarator{Last: d.Last, Attributes: p.take(end)}
	p.deriveAbstract(declarator, n.AbstractDeclarator)
	d.Declarators = []*Declarator{declarator}
	return d
}

// tagged converts the head of the record or enum specifier that starts at
// keyword, and takes the attributes that belong to the type itself.
func (p *Parser) tagged(keyword, tag, closing cc.Token) Tagged {
	start := p.index(keyword)
	t := Tagged{Keyword: p.source(start), Attributes: p.take(start + 1)}
	if tag.Ch != 0 {
		t.Tag = p.source(p.index(tag))
	}
	if closing.Ch == 0 {
		return t
	}
	end := p.index(closing)
	t.End = p.source(end)
	after := p.items[end+1].attributes
	n := slices.IndexFunc(after, func(a Attribute) bool { return a.standard })
	if n < 0 {
		n = len(after)
	}
	t.Attributes, p.items[end+1].attributes = append(t.Attributes, after[:n]...), after[n:]
	return t
}

func (p *Parser) record(n *cc.StructOrUnionSpecifier) *Record {
	r := &Record{Tagged: p.tagged(n.StructOrUnion.Token, n.Token, n.Token3)}
	start := p.index(n.Token2) + 1
	for list := n.StructDeclarationList; list != nil; list = list.StructDeclarationList {
		end := p.index(n.Token3) // the last semicolon is optional
		if semicolon := list.StructDeclaration.Token; semicolon.Ch != 0 {
			end = p.index(semicolon)
		}
		r.Members = append(r.Members, p.members(list.StructDeclaration, start, end))
		start = end + 1
	}
	return r
}

func (p *Parser) members(n *cc.StructDeclaration, start, last int) *Declaration {
	if n.SpecifierQualifierList == nil {
		fail(p.syntaxError(p.items[start].source))
	}
	d := &Declaration{First: p.source(start), Last: p.source(last)}
	p.specifierQualifiers(d, n.SpecifierQualifierList)
	start = p.specifiersEnd(&d.Specifiers, start)
	for list := n.StructDeclaratorList; list != nil; list = list.StructDeclaratorList {
		end := last
		if list.StructDeclaratorList != nil {
			end = p.index(list.StructDeclaratorList.Token)
		}
		declarator := p.declarator(list.StructDeclarator.Declarator, start, end)
		if width := list.StructDeclarator.ConstantExpression; width != nil {
			declarator.Width = p.expr(width)
		}
		d.Declarators = append(d.Declarators, declarator)
		start = end + 1
	}
	return d
}

func (p *Parser) enum(n *cc.EnumSpecifier) *Enum {
	if n.EnumTypeSpecifier != nil {
		fail(p.syntaxError(p.items[p.index(n.EnumTypeSpecifier.Token)].source))
	}
	e := &Enum{Tagged: p.tagged(n.Token, n.Token2, n.Token5)}
	for list := n.EnumeratorList; list != nil; list = list.EnumeratorList {
		start, end := p.index(list.Enumerator.Token), p.index(n.Token5)
		if list.EnumeratorList != nil {
			end = p.index(list.EnumeratorList.Token)
		} else if n.Token4.Ch != 0 {
			end = p.index(n.Token4)
		}
		enumerator := Enumerator{Name: p.source(start), Last: p.before(end), Attributes: p.take(start + 1)}
		if value := list.Enumerator.ConstantExpression; value != nil {
			enumerator.Value = p.expr(value)
			enumerator.Shifted = slices.ContainsFunc(p.items[start:end], func(it item) bool { return it.text == "<<" })
		}
		e.Enumerators = append(e.Enumerators, enumerator)
	}
	return e
}
