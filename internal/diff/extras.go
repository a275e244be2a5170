package diff

import (
	"cmp"

	"github.com/ucxgen/ucxgen/manifest"
)

// compareExtras compares Go names that C has no counterpart of. prefix qualifies them.
func compareExtras(kind, prefix string, before, after []manifest.Extra) []Change {
	var changes []Change
	for _, p := range pairUp(pointers(before), pointers(after), func(e *manifest.Extra) []string { return []string{e.Go} }) {
		s := &subject{kind: kind, goName: prefix + cmp.Or(p.after, p.before).Go}
		switch {
		case p.after == nil:
			s.add(Removed, breaking, "", "", "")
		case p.before == nil:
			s.add(Added, compatible, "", "", "")
		case !sameGoType(p.before.GoType, p.after.GoType):
			s.add(Retyped, breaking, "signature", p.before.GoType, p.after.GoType)
		}
		changes = append(changes, s.changes...)
	}
	return changes
}

// compareMethods compares a type's methods, beside its members' getters and setters.
func compareMethods(before, after *manifest.Decl) []Change {
	if before.Methods == nil {
		return nil // the first release listed none, so all would seem new
	}
	old, current := before.Accessors, after.Accessors
	if before.Flags == after.Flags { // or else that change has a line of its own
		old, current = append(namesAsExtras(before.Methods), old...), append(namesAsExtras(after.Methods), current...)
	}
	return compareExtras("method", after.Go+".", old, current)
}

func namesAsExtras(names []string) []manifest.Extra {
	extras := make([]manifest.Extra, len(names))
	for i, name := range names {
		extras[i].Go = name
	}
	return extras
}
