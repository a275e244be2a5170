package reach

import (
	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// warnOfUnread tells of each wanted declaration that the parser could not read.
// Unlike most that are skipped, nothing in the header suggests that it would be.
func warnOfUnread(api *lower.API) []*diag.Error {
	unread := map[*cdecl.Decl]bool{}
	for _, u := range api.Facts.Table.Unit.Unread {
		unread[&u.Decl] = true
	}
	if len(unread) == 0 {
		return nil
	}
	var warnings []*diag.Error
	for _, d := range api.Decls() {
		if unread[d.Source] && d.Facts.Choice == rules.Wanted {
			warnings = append(warnings, diag.Errorf(d.Source.Pos, "%s is skipped: it %s", d.C, d.Unusable))
		}
	}
	return warnings
}

// warnOfKeyword tells of headers that pass for C23, but may only have left out an
// #include. A package that loads its library compiles no header.
func warnOfKeyword(api *lower.API) []*diag.Error {
	k := api.Facts.Table.Unit.Keyword
	if k == nil || k.Header == "" || api.Loads() {
		return nil
	}
	return []*diag.Error{diag.Errorf(k.Pos, "nothing defines %s, so the headers are read as C23, which gcc builds from version 13: "+
		"if they are older C, list %s before them", k.Word, k.Header)}
}
