package listing

import (
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/manifest"
)

// fixedMethods returns the methods that every type of t's sort has.
func fixedMethods(t *gobind.Named) []string {
	var names []string
	add := func(has bool, more ...string) {
		if has {
			names = append(names, more...)
		}
	}
	add(t.Record != nil, "String")
	add(t.Enum != nil, "String", "IsValid", "MarshalText", "UnmarshalText")
	add(t.Enum != nil && t.Enum.Flags, "Has", "HasAny", "With", "Without", "Bits")
	add(t.Status != nil, "Error", "Err")
	if c := t.Callback; c != nil {
		names = append(names, c.Call.Name, c.Free)
	}
	return names
}

// otherAccessors returns a member's methods beside its own getter and setter.
func (l lister) otherAccessors(m *lower.Member) []manifest.Extra {
	var extras []manifest.Extra
	for _, a := range m.Methods {
		extra := manifest.Extra{Go: a.Name, Member: m.Name}
		switch {
		case a.Operation == gobind.GetString:
			extra.GoType = "func() string"
		case a.Operation == gobind.SetString:
			extra.GoType = "func(pinner *runtime.Pinner, v string)"
		case a.Operation == gobind.Set && !a.IsSetter():
			extra.GoType = "func(v " + a.Place.Type.Spell(l.pkg) + ")"
		default:
			continue
		}
		extras = append(extras, extra)
	}
	return extras
}
