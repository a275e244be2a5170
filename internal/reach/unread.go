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
