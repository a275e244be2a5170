package verify

import (
	"fmt"
	"strconv"

	"github.com/ucxgen/ucxgen/internal/verify/probe"
	"github.com/ucxgen/ucxgen/manifest"
)

// checkManifest compares the manifest's own numbers with C's, because diff and
// explain repeat them. It leaves out whatever already has a mismatch.
func checkManifest(questions []*question, known []Mismatch) []Mismatch {
	reported := map[probe.Names]bool{}
	for _, m := range known {
		reported[m.Names] = true
	}
	var found []Mismatch
	for _, q := range questions {
		if q.refusedByC != "" || q.maskOf != nil || reported[q.names()] {
			continue
		}
		for _, c := range claims(q) {
			if c.inC != c.inManifest {
				message := fmt.Sprintf("%s is %s in C, %s in %s", c.what, c.inC, c.inManifest, manifest.FileName)
				found = append(found, Mismatch{Names: q.names(), Message: message})
			}
		}
	}
	return found
}

// claim is something that both C and the manifest say.
type claim struct {
	what, inC, inManifest string
}

func claims(q *question) []claim {
	d, a := q.decl, q.answer
	switch {
	case q.member != nil:
		return memberClaims(q.member, a.place)
	case q.isConstant():
		return []claim{{"value", a.value.Text, d.ReadableValue()}}
	case d.Handle:
		return nil
	}
	list := []claim{{"size", strconv.FormatInt(a.size, 10), strconv.FormatInt(d.Size, 10)}}
	if d.Align > 0 {
		list = append(list, claim{"alignment", strconv.FormatInt(a.align, 10), strconv.FormatInt(d.Align, 10)})
	}
	if d.Kind == manifest.Enum && (a.class == probe.Signed || a.class == probe.Unsigned) {
		class := probe.Unsigned
		if d.Signed {
			class = probe.Signed
		}
		list = append(list, claim{"type", string(a.class), string(class)})
	}
	return list
}

func memberClaims(m *manifest.Member, inC probe.Place) []claim {
	place := probe.Place{First: 8*m.Offset + int64(m.Bit), Width: 8*m.Size + int64(m.Width)}
	list := []claim{{"offset", inC.Offset(), place.Offset()}}
	if !m.Flexible {
		list = append(list, claim{"size", inC.Size(), place.Size()})
	}
	return list
}
