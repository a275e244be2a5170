package sema

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// initialize takes from an initializer the length of an array and the value of
// a constant. If it is beyond us they stay unknown, and the variable is still good.
func (c *Checker) initialize(v *cdecl.Variable, tokens []scan.Token) {
	_ = c.try(func() {
		c.openScratch()
		c.readsConstants = true
		items, braced := initializerItems(tokens)
		switch u := v.Type.Underlying(); {
		case u.Kind == cdecl.KindArray && len(items) == 1 && isStringFor(u, items[0]):
			c.initializeString(v, c.evaluate(c.parse(&tokens[0], items[0])))
		case u.Kind == cdecl.KindArray:
			if u.Len < 0 && braced {
				v.Type = c.withLength(v.Type, c.countElements(u.Elem, items), &tokens[0])
			}
		case len(items) == 1 && isScalar(v.Type) && v.Type.IsConst() && !qualifiersOf(v.Type).Volatile:
			x := c.value(c.parse(&tokens[0], items[0]))
			v.Value, _ = c.constant(c.convert(x, unqualified(v.Type), &tokens[0]))
		}
	})
}

// initializerItems returns what an initializer lists in braces, or else itself.
func initializerItems(tokens []scan.Token) (items [][]scan.Token, braced bool) {
	if tokens[0].Text != "{" || syntax.Closing(tokens, 0) != len(tokens)-1 {
		return [][]scan.Token{tokens}, false
	}
	for rest := tokens[1 : len(tokens)-1]; len(rest) > 0; {
		var item []scan.Token
		if item, rest = syntax.Cut(rest); len(item) > 0 {
			items = append(items, item)
		}
	}
	return items, true
}

// isStringFor reports whether tokens are a string literal that fills an array of type t.
func isStringFor(t *cdecl.Type, tokens []scan.Token) bool {
	tokens = syntax.Unwrap(tokens)
	u := t.Underlying()
	return u.Kind == cdecl.KindArray && u.Elem.Integer() != nil &&
		len(tokens) > 0 && tokens[0].Kind == scan.String && tokens[len(tokens)-1].Kind == scan.String
}

func (c *Checker) initializeString(v *cdecl.Variable, x operand) {
	if x.text == nil {
		return
	}
	if v.Type.Underlying().Len < 0 {
		v.Type = c.withLength(v.Type, x.typ.Len, x.at)
	}
	if u := v.Type.Underlying(); qualifiersOf(v.Type).Const && u.Len >= x.typ.Len-1 && x.text.exact {
		v.Value = &cdecl.Value{Kind: cdecl.ValueString, Type: v.Type, String: x.text.value}
	}
}

func (c *Checker) withLength(array *cdecl.Type, length int64, at *scan.Token) *cdecl.Type {
	return c.arrayOf(c.qualify(array.Underlying().Elem, qualifiersOf(array)), length, at)
}

// countElements returns the length that the items of an initializer give an array of elem.
func (c *Checker) countElements(elem *cdecl.Type, items [][]scan.Token) int64 {
	var next, length int64
	for i, item := range items {
		if item[0].Text == "[" {
			next, item = c.designator(item)
		}
		// Any other item may fill part of an element, and the next one carry on.
		whole := isScalar(elem) || len(item) > 0 && item[0].Text == "{" || isStringFor(elem, item)
		if !whole && i+1 < len(items) && items[i+1][0].Text != "[" {
			fail(&items[i][0], "the initializer leaves out braces")
		}
		next++
		length = max(length, next)
	}
	return length
}

// designator returns the last index in the [i] or [i ... j] that starts an item,
// and the rest of the item.
func (c *Checker) designator(item []scan.Token) (int64, []scan.Token) {
	end := max(syntax.Closing(item, 0), 1)
	index, rest := item[1:end], item[min(end+1, len(item)):]
	for i, t := range item[1:end] {
		if t.Text == "..." {
			index = item[i+2 : end]
		}
	}
	if len(rest) > 0 && rest[0].Text == "=" {
		rest = rest[1:]
	}
	return c.size(c.parse(&item[0], index), "an array index"), rest
}
