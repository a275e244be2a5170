package verify

import (
	"bytes"
	"fmt"
	"go/token"
	"strings"
)

// A rule may give a name that is not exported. The probe is in another package,
// and reflection sees no such method, so the copy under test exports each of them.

// exported returns the name by which the probe reaches a declaration or a getter.
func exported(name string) string {
	if name == "" || token.IsExported(name) {
		return name
	}
	return "UcxgenVerify_" + name
}

// exportDecls returns Go that declares the exported names of types and constants.
func exportDecls(questions []*question) string {
	var text strings.Builder
	for _, q := range questions {
		d, keyword := q.decl, "type"
		if q.member != nil || token.IsExported(d.Go) {
			continue
		}
		if q.isConstant() {
			if keyword = "const"; strings.HasPrefix(d.GoType, "func") {
				keyword = "var"
			}
		}
		fmt.Fprintf(&text, "%s %s = %s\n", keyword, exported(d.Go), d.Go)
	}
	return text.String()
}

// exportGetters renames the getters that a file declares. Generated code never calls one.
func exportGetters(file []byte, questions []*question) []byte {
	for _, q := range questions {
		if m := q.member; m != nil && exported(m.Get) != m.Get {
			receiver := " *" + q.decl.Go + ") "
			file = bytes.Replace(file, []byte(receiver+m.Get+"("), []byte(receiver+exported(m.Get)+"("), 1)
		}
	}
	return file
}
