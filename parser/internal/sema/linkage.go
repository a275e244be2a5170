package sema

import (
	"cmp"
	"regexp"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// inlining is what a function's declarations so far have said.
type inlining struct {
	gnu          bool // one has the gnu_inline attribute
	plainInline  bool // one says inline without extern
	other        bool // one does not
	externInline bool // the definition says both
}

// noteInline sets f.Inline in the light of one more declaration.
func (c *Checker) noteInline(f *cdecl.Function, d *syntax.Declaration, a attributes) {
	s := c.inlinings[f]
	s.gnu = s.gnu || a.gnuInline && d.Inline
	s.plainInline = s.plainInline || d.Inline && !d.Extern
	s.other = s.other || !d.Inline || d.Extern
	if d.Body != nil {
		s.externInline = d.Inline && d.Extern
	}
	c.inlinings[f], f.Inline = s, cdecl.InlineNone
	switch {
	case !f.Defined || f.Static:
	case s.gnu && s.externInline && !s.plainInline:
		f.Inline = cdecl.InlineGNU
	case !s.gnu && !s.other:
		f.Inline = cdecl.InlineC99
	}
}

var (
	symverDirective = regexp.MustCompile(`(?m)(?:^|;)\s*\.symver\s+([^\s,]+)\s*,\s*([^\s@]+)@{1,3}([^\s,;]+)`)
	weakDirective   = regexp.MustCompile(`(?m)(?:^|;)\s*\.weak\s+([^\s,;]+)`)
)

// assembly notes what assembly code at file scope says about symbols.
func (c *Checker) assembly(text string) {
	for _, match := range symverDirective.FindAllStringSubmatch(text, -1) {
		c.versions[match[1]] = &cdecl.SymbolVersion{Symbol: match[2], Version: match[3]}
	}
	for _, match := range weakDirective.FindAllStringSubmatch(text, -1) {
		c.weakSymbols[match[1]] = true
	}
}

// settleSymbols applies the pragmas and assembly code, which may come before or
// after the declarations that they are about.
func (c *Checker) settleSymbols() {
	settle := func(name string, symbol *string, weak *bool, version **cdecl.SymbolVersion) {
		if *symbol == name { // the pragma yields to an asm label
			*symbol = cmp.Or(c.source.Symbols[name], name)
		}
		*weak = *weak || c.source.Weak[name] || c.weakSymbols[*symbol]
		*version = cmp.Or(c.versions[*symbol], *version)
	}
	for _, f := range c.Unit.Functions {
		if !f.Static {
			settle(f.Name, &f.Symbol, &f.Weak, &f.Version)
		}
	}
	for _, v := range c.Unit.Variables {
		if !v.Static {
			settle(v.Name, &v.Symbol, &v.Weak, &v.Version)
		}
	}
}
