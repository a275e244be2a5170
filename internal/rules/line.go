package rules

import (
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
)

// Line is the place in a config where something is said. The zero Line is nowhere.
type Line struct {
	// Table is the kind of rule, such as "function", or "package" for a key of
	// the package itself. Rule tells it from the others of its kind: it is the
	// rule's name or type, or else the pattern by which it matched.
	Table, Rule string

	Key       string // such as "error" or "out.result"
	InProfile bool

	origin *config.Origin
}

func ruleLine(table, rule string, origin *config.Origin) Line {
	return Line{Table: table, Rule: rule, InProfile: origin.Profile, origin: origin}
}

// PackageLine returns the line of one of the package's own keys, such as "rename.f".
func (f *Facts) PackageLine(key string) Line {
	// The origin holds only the keys that the user wrote, though the package has the profile's too.
	_, written := f.Config.Origin.Keys[key]
	return Line{Table: "package", Key: key, InProfile: !written, origin: &f.Config.Origin}
}

// With returns the line of another key of the same rule.
func (l Line) With(key string) Line {
	l.Key = key
	return l
}

// IsSet reports whether l is somewhere.
func (l Line) IsSet() bool { return l.origin != nil }

// Pos returns the position of l.
func (l Line) Pos() diag.Pos { return l.origin.At(l.Key) }
