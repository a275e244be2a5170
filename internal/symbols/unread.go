package symbols

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

var unreadKinds = map[cdecl.UnreadKind]manifest.Kind{
	cdecl.UnreadTypedef: manifest.Typedef, cdecl.UnreadFunction: manifest.Function, cdecl.UnreadVariable: manifest.Variable,
	cdecl.UnreadEnum: manifest.Enum, cdecl.UnreadEnumerator: manifest.Constant,
}

// listUnread adds what the parser could not read, so that it is reported as skipped.
func (b builder) listUnread() {
	for _, u := range b.Unit.Unread {
		if !u.File.Own && !b.Extra.Match(u.Name) {
			continue
		}
		s := newSymbol(unreadKinds[u.Kind], u.Name, &u.Decl)
		if s.Unusable = u.Reason; u.Kind == cdecl.UnreadEnum {
			s.C = "enum " + u.Name
			s.Spellings = append(s.Spellings, s.C)
			if i := slices.IndexFunc(b.Types, func(t *Type) bool { return t.C == s.C }); i >= 0 {
				b.Types[i].Source, b.Types[i].Unusable = s.Source, s.Unusable // an earlier line mentions it
				continue
			}
		}
		b.Hidden = append(b.Hidden, &s)
	}
}
