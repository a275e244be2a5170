package lower

import (
	"math"
	"math/big"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
)

// selectRoots binds the library's own declarations, as far as select, exclude and
// extra allow. Every later pass binds the types that those turn out to need.
func (l *lowering) selectRoots() {
	all := newIndex("declaration", l.entries(), func(e *entry) bool { return e.C != "" })
	matching := func(key string, patterns []string) map[*entry]bool {
		set := map[*entry]bool{}
		for _, e := range all.match(l, &l.Config.Origin, key, patterns) {
			set[e] = true
		}
		return set
	}
	selected, excluded := matching("select", l.Config.Select), matching("exclude", l.Config.Exclude)
	extra := matching("extra", l.Config.Extra)
	wanted := func(e *entry) bool {
		switch {
		case e.Skipped != "" || !e.own() && !extra[e]:
			return false
		case excluded[e]:
			e.skip("is excluded by the config", "")
		case len(l.Config.Select) > 0 && !selected[e] && !extra[e]:
			e.skip(notSelected, "")
		}
		return e.Skipped == ""
	}

	for _, f := range l.functions {
		f.bound = wanted(&f.entry)
	}
	var constants []*constant
	for _, c := range l.constants {
		if wanted(&c.entry) {
			constants = append(constants, c)
		} else if excluded[&c.entry] {
			c.skip("is excluded by the config", "")
		}
	}
	var types []*typeDecl
	for _, d := range l.types {
		// What else needs an excluded record gets its size and nothing more.
		d.Opaque = d.Opaque || d.class == classRecord && excluded[&d.entry]
		if d.imported == nil && d.C != "" && d.parent == nil && wanted(&d.entry) {
			types = append(types, d)
		}
	}
	for _, c := range constants {
		l.bindConstant(c)
	}
	for _, d := range types {
		l.need(d)
	}
}

const notSelected = "is not selected by the config"

func (l *lowering) bindConstant(c *constant) *gobind.Constant {
	if c.out != nil {
		return c.out
	}
	c.bound, c.Skipped, c.out = true, "", &gobind.Constant{CName: c.C}
	v, u := c.value, c.value.Type.Underlying()
	switch v.Kind {
	case cdecl.ValueString:
		c.out.String = &v.String
	case cdecl.ValueFloat:
		c.out.Float = &v.Float
		c.out.Func = math.IsNaN(v.Float) || math.IsInf(v.Float, 0) || v.Float == 0 && math.Signbit(v.Float)
		// An untyped 0.1 would not be rounded as C's 0.1f is.
		if d := l.declOf(v.Type); d != nil && scalarType(u).Kind == gobind.KindFloat {
			c.out.Type = l.need(d)
		} else if u.Size == 4 {
			c.out.Type = gobind.Float(4)
		} else if c.out.Func {
			c.out.Type = gobind.Float(gobind.WordSize)
		}
	case cdecl.ValueInt:
		c.out.Int, c.out.Type = v.Int, l.constantType(c)
		if c.out.Type != nil && c.out.Type.IsInteger() && !fits(v.Int, c.out.Type) {
			c.out.Type = nil
		}
	}
	return c.out
}

// constantType returns the type of an integer constant: nil, for untyped, unless
// C gives it one of the library's types or makes it a pointer.
func (l *lowering) constantType(c *constant) *gobind.Type {
	if c.enum != nil {
		return l.need(c.enum)
	}
	if c.like != nil && c.like.enum != nil {
		return l.need(c.like.enum)
	}
	t := c.value.Type
	if d := l.declOf(t); d != nil && d.C != "" && t.Sizeof() <= gobind.WordSize {
		return l.need(d)
	}
	switch t.Underlying().Kind {
	case cdecl.KindPointer:
		return gobind.Uintptr
	case cdecl.KindBool:
		return gobind.Bool
	default:
		return nil
	}
}

// lowest returns the most negative status that a pointer may hold. Constants may
// not list them all, but nothing lives in the last page of the address space.
func (d *typeDecl) lowest() int64 {
	lowest := big.NewInt(-4095)
	if d.named.Underlying.Size() == 1 {
		lowest.SetInt64(math.MinInt8)
	}
	for _, c := range d.constants {
		if c.value.Int.Cmp(lowest) < 0 {
			lowest = c.value.Int
		}
	}
	return lowest.Int64()
}
