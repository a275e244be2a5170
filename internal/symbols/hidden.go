package symbols

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

const hiddenByMacro = "is hidden by a macro of the same name"

// forgetHiddenNames takes the name from each tag and typedef that a later macro
// hides. No C code after the headers can spell it, and so the shims must not.
func (b builder) forgetHiddenNames() {
	hides := map[string]bool{}
	for _, m := range b.Unit.Macros {
		hides[m.Name] = !m.FunctionLike && m.Alias != m.Name
	}
	forget := func(kind manifest.Kind, spelling string, decl *cdecl.Decl) bool {
		if !hides[decl.Name] {
			return false
		}
		b.addHidden(kind, spelling, decl)
		decl.Name = ""
		return true
	}
	for _, r := range b.Unit.Records {
		forget(manifest.Record, r.Spelling(), &r.Decl)
	}
	for _, e := range b.Unit.Enums {
		forget(manifest.Enum, e.Spelling(), &e.Decl)
	}
	b.Unit.Typedefs = slices.DeleteFunc(b.Unit.Typedefs, func(td *cdecl.Typedef) bool {
		if !forget(manifest.Typedef, td.Name, &td.Decl) {
			return false
		}
		td.Name = "__typeof__(" + td.Type.String() + ")"
		return true
	})
}

func (b builder) addHidden(kind manifest.Kind, spelling string, decl *cdecl.Decl) *Symbol {
	s := newSymbol(kind, spelling, decl)
	s.Unusable = hiddenByMacro
	b.Hidden = append(b.Hidden, &s)
	return &s
}
