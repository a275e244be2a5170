package lower

import (
	"cmp"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// formatIn returns the index of the const char pointer that a va_list follows,
// as in a log hook, or -1.
func formatIn(s *cdecl.Signature) int {
	list := slices.IndexFunc(s.Params, func(p *cdecl.Param) bool { return p.Type.Underlying().Kind == cdecl.KindVaList })
	if list < 1 {
		return -1
	}
	if u := s.Params[list-1].Type.Underlying(); u.Kind != cdecl.KindPointer || !symbols.IsChar(u.Elem) || !u.Elem.IsConst() {
		return -1
	}
	return list - 1
}

// withListAsPointer returns call with the va_list after its format as the pointer
// that a function receives for one, on both targets.
func withListAsPointer(call *rules.Call, format int) *rules.Call {
	changed, s := *call, *call.Signature
	s.Params = slices.Clone(s.Params)
	s.Params[format+1] = &cdecl.Param{Name: s.Params[format+1].Name, Type: layout.Pointer(&cdecl.Type{Kind: cdecl.KindVoid})}
	changed.Signature = &s
	return &changed
}

// planFormatted gives a callback's Go func one string in place of a format and its va_list.
func (p planner) planFormatted(t *Type, format int) {
	for _, i := range []int{format, format + 1} {
		if facts := t.Call.Params[i]; facts.Retype.Type != nil || facts.Form == rules.FormSlice {
			p.refuse(cmp.Or(facts.Retype.At, facts.At), "%s of %s arrives as part of the formatted text", symbols.ParamName(t.Call.Signature, i), t.C)
		}
	}
	args, slot := t.Named.Callback.New.Args, gobind.Slot{Kind: gobind.SlotPointer, Size: gobind.WordSize}
	args[format+1] = &gobind.Value{Role: gobind.RoleArguments, Type: gobind.UnsafePointer, Slot: slot}
	args[format] = &gobind.Value{Role: gobind.RoleString, Type: gobind.String, Slot: slot, Arguments: args[format+1]}
	t.Notes = append(t.Notes, "A Go func gets the format and its va_list as one string, formatted as printf would. "+
		"Call takes the address of a va_list, which only C can make.")
	t.Found("formatted text")
}
