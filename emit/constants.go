package emit

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

// constants prints the constants that no enum holds.
func (f *goFile) constants() {
	var plain, funcs []*gobind.Constant
	for _, c := range f.pkg.Constants {
		if c.Func {
			funcs = append(funcs, c)
		} else {
			plain = append(plain, c)
		}
	}
	f.constantBlock(plain, false)
	for _, c := range funcs {
		doc := gobind.Doc{c.Name + " returns " + c.CName + ", which no Go constant can hold."}
		if len(c.Doc) > 0 {
			doc = append(append(doc, ""), c.Doc...)
		}
		value := jen.Qual("math", "Float64frombits").Call(jen.Id("0x" + strconv.FormatUint(math.Float64bits(*c.Float), 16)))
		f.declare(doc...).Func().Id(c.Name).Params().Add(f.typ(c.Type)).Block(jen.Return(f.convert(c.Type, value)))
	}
}

func (f *goFile) constantBlock(constants []*gobind.Constant, hex bool) {
	if len(constants) == 0 {
		return
	}
	f.declare().Const().DefsFunc(func(g *jen.Group) {
		for _, c := range constants {
			line := g.Add(f.doc(c.Doc)).Id(c.Name)
			if c.Type != nil {
				line.Add(f.typ(c.Type))
			}
			line.Op("=").Add(literal(c, hex)).Comment(c.CName)
		}
	})
}

func literal(c *gobind.Constant, hex bool) *jen.Statement {
	switch {
	case c.String != nil:
		return jen.Lit(*c.String)
	case c.Float != nil:
		bits := 64
		if c.Type != nil {
			bits = int(8 * c.Type.Size())
		}
		text := strconv.FormatFloat(*c.Float, 'g', -1, bits)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return jen.Id(text)
	case c.Type != nil && !c.Type.IsInteger():
		return jen.Lit(c.Int.Sign() != 0)
	}
	return integer(c.Int, hex || c.Int.BitLen() > 24)
}

func integer(v *big.Int, hex bool) *jen.Statement {
	if hex && v.Sign() > 0 {
		return jen.Id("0x" + v.Text(16))
	}
	return jen.Id(v.String())
}

// assertions prints checks that stop the build if Go does not lay a type out as
// C does, or if a constant was edited.
func (f *goFile) assertions() {
	var checks []jen.Code
	equal := func(x, want *jen.Statement) {
		checks = append(checks, jen.Id("_").Op("=").Id("x").Index(x.Op("-").Add(want)))
	}
	constants := func(list []*gobind.Constant) {
		for _, c := range list {
			if c.Int != nil && (c.Type == nil || c.Type.IsInteger()) {
				equal(jen.Id(c.Name), integer(c.Int, false))
			}
		}
	}
	for _, t := range f.pkg.Types {
		if t.Enum != nil {
			constants(t.Enum.Constants)
		}
		if t.Record == nil {
			continue
		}
		equal(jen.Qual("unsafe", "Sizeof").Call(jen.Id(t.Name).Values()), number(t.Record.Size))
		equal(jen.Qual("unsafe", "Alignof").Call(jen.Id(t.Name).Values()), number(t.Record.Align))
		for _, field := range t.Record.Fields {
			if field.Name != "_" {
				equal(jen.Qual("unsafe", "Offsetof").Call(jen.Id(t.Name).Values().Dot(field.Name)), number(field.Offset))
			}
		}
	}
	constants(f.pkg.Constants)
	if len(checks) > 0 {
		f.declare("A compile error here means that a layout or a constant is not what ucxgen", "found in C. Regenerate the package.").
			Func().Id("_").Params().Block(append([]jen.Code{jen.Var().Id("x").Index(jen.Lit(1)).Struct()}, checks...)...)
	}
}
