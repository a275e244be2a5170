package lower

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

const hiddenByMacro = "is hidden by a macro of the same name"

// forgetHiddenNames takes the name from each tag and typedef that a later macro
// hides. No C code after the headers can spell it, and so the shims must not.
func (l *lowering) forgetHiddenNames() {
	hides := map[string]bool{}
	for _, m := range l.Unit.Macros {
		hides[m.Name] = !m.FunctionLike && m.Alias != m.Name
	}
	forget := func(kind manifest.Kind, spelling string, decl *cdecl.Decl) bool {
		if !hides[decl.Name] {
			return false
		}
		e := newEntry(kind, nameType, spelling, decl)
		e.skip(hiddenByMacro, "")
		l.hidden, decl.Name = append(l.hidden, &e), ""
		return true
	}
	for _, r := range l.Unit.Records {
		forget(manifest.Record, r.Spelling(), &r.Decl)
	}
	for _, e := range l.Unit.Enums {
		forget(manifest.Enum, e.Spelling(), &e.Decl)
	}
	l.Unit.Typedefs = slices.DeleteFunc(l.Unit.Typedefs, func(td *cdecl.Typedef) bool {
		if !forget(manifest.Typedef, td.Name, &td.Decl) {
			return false
		}
		td.Name = "__typeof__(" + td.Type.String() + ")"
		return true
	})
}
