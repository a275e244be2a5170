package symbols

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

// A sentinel is a pointer made from an integer, such as ((void *)1). Its Go
// constant has one type, where C converts it to many, and no Go constant can be a
// pointer. So it may get a second symbol, NAME.arg, that a parameter accepts.

// addSentinelArguments lists those second symbols.
func (b builder) addSentinelArguments() {
	var callbacks map[string][]*Type // the library's own, by signature
	for _, c := range slices.Clone(b.Constants) {
		cType := c.Value.Type
		if c.Value.Kind != cdecl.ValueInt || cType.Underlying().Kind != cdecl.KindPointer || !c.Own() || c.Unusable != "" {
			continue
		}
		s := newSymbol(manifest.Constant, c.C, c.Source)
		s.Spellings, s.Sentinel, s.Yields = []string{c.C + ".arg"}, c, true

		switch own, pointee := b.TypeOf(cType), cType.Underlying().Elem.Underlying(); {
		case pointee.Kind == cdecl.KindFunc:
			if callbacks == nil {
				callbacks = b.callbacksBySignature()
			}
			if slices.ContainsFunc(callbacks[BareSignature(pointee.Signature)], func(t *Type) bool { return t != own }) {
				b.Constants = append(b.Constants, &Constant{Symbol: s, Value: c.Value, Object: c.Object})
			}
		case own != nil: // a handle, of which it is a constant
		case pointee.Kind != cdecl.KindVoid || c.Value.Int.Sign() != 0: // or it only spells NULL
			s.Kind = manifest.Function
			b.Functions = append(b.Functions, &Function{s, Target{Macro: &cdecl.Macro{Decl: *c.Source}, Signature: &cdecl.Signature{Result: cType}}})
		}
	}
}

func (b builder) callbacksBySignature() map[string][]*Type {
	callbacks := map[string][]*Type{}
	for _, t := range b.Types {
		if t.Class == ClassCallback && t.Source != nil && t.Own() {
			signature := BareSignature(t.Signature())
			callbacks[signature] = append(callbacks[signature], t)
		}
	}
	return callbacks
}
