package sema

import (
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/parser/internal/cpp"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// declareC23Constants declares the keywords that stand for a value.
func (c *Checker) declareC23Constants() {
	boolean := c.model.Type("_Bool")
	c.file.declare("false", entity{value: &namedValue{operand: operand{typ: boolean, integer: new(big.Int)}}})
	c.file.declare("true", entity{value: &namedValue{operand: operand{typ: boolean, integer: one}}})
	c.nullptrType = layout.Pointer(c.model.Type("void"))
	c.file.declare("nullptr", entity{value: &namedValue{operand: operand{typ: c.nullptrType, integer: new(big.Int)}}})
}

// typeOf returns the type of x for a declaration to use. As a value nullptr does
// for a void *, but no pointer converts to its type.
func (c *Checker) typeOf(x operand) *cdecl.Type {
	if x.typ == c.nullptrType {
		unsupported(x.at, "nullptr_t is not supported")
	}
	return x.typ
}

// NeedsC23 reports whether the declarations so far use what only C23 has.
func (c *Checker) NeedsC23() bool { return c.needsC23 || c.Unit.Keyword != nil }

// noteUndeclared is for a word that is used, and that nothing declares.
func (c *Checker) noteUndeclared(word *scan.Token) {
	if c.Unit.Keyword == nil && cpp.IsC23Keyword(word.Text) && c.lookup(word.Text) == (entity{}) {
		c.Unit.Keyword = &cdecl.Keyword{Word: word.Text, Pos: word.Pos(), Header: cpp.HeaderFor(word.Text)}
	}
}

// noteC23Keywords is for a declaration that makes no sense in C17. It passes over
// a word that stands where a new name does, as in int bool.
func (c *Checker) noteC23Keywords(tokens []scan.Token) {
	for i := range tokens {
		isName := i > 0 && (tokens[i-1].Text == "*" || syntax.IsTypeSpecifier(tokens[i-1].Text) || c.isTypedef(tokens[i-1].Text))
		if followed := i+1 < len(tokens) && (tokens[i+1].Text == "(" || tokens[i+1].Kind == scan.Ident); !isName || followed {
			c.noteUndeclared(&tokens[i])
		}
	}
}

// inferredType returns the type that auto gives a variable.
func (c *Checker) inferredType(d *syntax.Declaration, declarator *syntax.Declarator) *cdecl.Type {
	if declarator.Initializer == nil {
		fail(declarator.Name, "the type of %s cannot be inferred without an initializer", declarator.Name.Text)
	}
	if len(declarator.Derivations) > 0 {
		unsupported(declarator.Name, "inferring part of a type is not supported")
	}
	c.needsC23 = c.needsC23 || d.Auto.Text == "auto"
	c.usesOf(declarator.Initializer, nil) // for its keywords
	return c.qualify(c.withoutQualifiers(c.typeOf(c.value(c.parse(declarator.Name, declarator.Initializer)))), d.Qualifiers)
}

// withoutQualifiers is typeof_unqual, which also reaches into typedefs and arrays.
func (c *Checker) withoutQualifiers(t *cdecl.Type) *cdecl.Type {
	for t.Kind == cdecl.KindTypedef && qualifiersOf(t.Typedef.Type) != (syntax.Qualifiers{}) {
		t = t.Typedef.Type
	}
	plain := *t
	switch { // _Atomic may have raised the alignment
	case plain.Atomic && t.Kind == cdecl.KindComplex:
		plain.Align = t.Elem.Align
	case plain.Atomic && t.Size == 0:
		plain.Align = 0
	}
	if plain.Const, plain.Volatile, plain.Atomic = false, false, false; t.Kind == cdecl.KindArray {
		plain.Elem = c.withoutQualifiers(t.Elem)
	}
	return &plain
}
