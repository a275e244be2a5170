package verify

import (
	"slices"

	"github.com/ucxgen/ucxgen/manifest"
)

// allowForVersions drops the questions about what a package of many versions does
// not expect these headers to have, and lets a record that grows be smaller in C.
func allowForVersions(questions []*question, result *Result) []*question {
	absent := map[*manifest.Decl]bool{}
	for _, q := range questions {
		d, isType := q.decl, q.member == nil && !q.isConstant()
		differs := q.refusedByC != "" || slices.ContainsFunc(claims(q), func(c claim) bool { return c.inC != c.inManifest })
		switch {
		case q.maskOf != nil:
		case q.member == nil && d.Only != "" && q.refusedByC != "", d.Unstable && differs, d.NewestValue != "" && q.refusedByC == "" && differs:
			absent[d] = true
		case isType && d.SmallestSize > 0 && d.SmallestSize <= q.answer.size && q.answer.size <= d.Size && q.answer.align <= d.Align:
			q.answer.size, q.answer.align = d.Size, d.Align
		}
	}
	return slices.DeleteFunc(questions, func(q *question) bool {
		subject := q
		if q.maskOf != nil {
			subject = q.maskOf
		}
		m := subject.member
		if !absent[q.decl] && (m == nil || !m.Reserved && (m.Only == "" || subject.refusedByC == "")) {
			return false
		}
		if q.maskOf == nil && (m == nil || !absent[q.decl]) {
			result.OtherVersions = append(result.OtherVersions, q.names().C)
		}
		return true
	})
}
