package lower

import (
	"math"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// planLiteral returns the Go form of a macro that is a compound literal or an
// initializer, or nil if only C can work out its value.
func planLiteral(f *gobind.Func, origin *rules.Function) *gobind.Expr {
	literal := origin.Literal()
	if literal == nil || literal.Varies != "" || literal.Misfit != "" || f.Failure != gobind.FailNever ||
		f.Result == nil || f.Result.Role != gobind.RolePlain || f.Result.Type.Size() != literal.Type.Sizeof() {
		return nil
	}
	e := &gobind.Expr{Op: gobind.OpLiteral, Type: f.Result.Type}
	for _, part := range literal.Parts {
		out, ok := planPart(part)
		if !ok {
			return nil
		}
		if out.Bits != 0 || out.Text != "" || out.Pointer {
			e.Parts = append(e.Parts, out)
		}
	}
	return e
}

// planPart reports false for a number of a type that Go lacks.
func planPart(part *cdecl.Part) (gobind.LiteralPart, bool) {
	v, u := part.Value, part.Value.Type.Underlying()
	out := gobind.LiteralPart{CName: part.Path, Offset: part.Offset, Bit: part.Bit, Width: part.Width}
	if v.Kind == cdecl.ValueString {
		if out.Text, out.Pointer = v.String, u.Kind == cdecl.KindPointer; !out.Pointer {
			out.Text = v.String[:min(int64(len(v.String)), u.Sizeof())]
		}
		return out, true
	}
	if out.Width == 0 {
		out.Width = int(8 * u.Sizeof())
	}
	switch {
	case slotKind(u) == gobind.SlotWords:
		return out, false
	case v.Kind == cdecl.ValueInt:
		out.Bits = BitPattern(v.Int) << (64 - out.Width) >> (64 - out.Width)
	case u.Size == 4:
		out.Bits = uint64(math.Float32bits(float32(v.Float)))
	default:
		out.Bits = math.Float64bits(v.Float)
	}
	return out, true
}
