package lower

import (
	"math"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Constant is the Go form of a C constant.
type Constant struct {
	Decl
	Origin *symbols.Constant
	Enum   *Type // the enum that lists it, if any
	Out    *gobind.Constant
}

func (api *API) lowerConstants() {
	for _, origin := range api.Facts.Table.Constants {
		c := &Constant{Decl: api.newDecl(&origin.Symbol), Origin: origin, Out: &gobind.Constant{CName: origin.C}}
		api.Constants, api.constants[origin] = append(api.Constants, c), c
	}
	for _, t := range api.Types {
		for _, origin := range t.Constants {
			api.constants[origin].Enum = t
		}
	}
	for _, c := range api.Constants {
		switch v := c.Origin.Value; v.Kind {
		case cdecl.ValueString:
			c.Out.String = &v.String
		case cdecl.ValueFloat:
			c.Out.Float = &v.Float
			c.Out.Func = math.IsNaN(v.Float) || math.IsInf(v.Float, 0) || v.Float == 0 && math.Signbit(v.Float)
			c.Out.Type = api.floatType(v.Type, c.Out.Func)
		case cdecl.ValueInt:
			c.Out.Int = v.Int
			if t := api.integerType(c); t != nil && (!t.IsInteger() || fits(v.Int, t)) {
				c.Out.Type = t
			}
		}
	}
}

// floatType returns the type of a floating constant, or nil for untyped.
func (api *API) floatType(c *cdecl.Type, mustBeTyped bool) *gobind.Type {
	switch t, u := api.typeOf(c), c.Underlying(); {
	case t != nil && scalarType(u).Kind == gobind.KindFloat:
		return t.Named.Type()
	case u.Size == 4: // an untyped 0.1 would not be rounded as C's 0.1f is
		return gobind.Float(4)
	case mustBeTyped:
		return gobind.Float(gobind.WordSize)
	}
	return nil
}

// integerType returns the type of an integer constant: nil, for untyped, unless
// C gives it one of the library's types or makes it a pointer.
func (api *API) integerType(c *Constant) *gobind.Type {
	if c.Sentinel != nil {
		return nil // so that it fits every function pointer type
	}
	if c.Enum != nil {
		return c.Enum.Named.Type()
	}
	if original := api.constants[c.Origin.AliasOf]; original != nil && original.Enum != nil {
		return original.Enum.Named.Type()
	}
	cType := c.Origin.Value.Type
	if t := api.typeOf(cType); t != nil && cType.Sizeof() <= gobind.WordSize {
		return t.Named.Type()
	}
	switch cType.Underlying().Kind {
	case cdecl.KindPointer:
		return gobind.Uintptr
	case cdecl.KindBool:
		return gobind.Bool
	default:
		return nil
	}
}
