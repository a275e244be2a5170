package shims

import (
	"fmt"
	"slices"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/symbols"
	"github.com/ucxgen/ucxgen/internal/versions"
)

// relaxLayouts asserts a type only of headers that have it, and lets it differ as is promised.
func (r relaxer) relaxLayouts() {
	types, bySymbol := map[string]*lower.Type{}, map[*symbols.Symbol]*lower.Type{}
	for _, t := range r.Types {
		bySymbol[t.Symbol] = t
		if t.Class != symbols.ClassAlias {
			types[t.C] = t
		}
		if change := r.span.OfType(t); t.Origin.Unnamed {
			continue
		} else if change.Unstable {
			r.addFact(t.C, r.presence(t, bySymbol), r.isUnchanged(t.Origin.CType))
		} else if change.Only != "" {
			r.addFact(t.C, r.has(t.C), "1")
		}
	}
	var relaxed []gobind.Assertion
	for _, a := range r.side.LayoutAssertions {
		t := types[a.Subject]
		if t == nil {
			relaxed = append(relaxed, a)
			continue
		}
		switch a.If = r.presence(t, bySymbol); {
		case a.If == never || r.span.OfType(t).Unstable:
		case t.Class == symbols.ClassRecord && r.span.IsLenient(t.Origin.Record()):
			relaxed = append(relaxed, r.lenientLayout(t, a)...)
		default:
			relaxed = append(relaxed, a)
		}
	}
	r.side.LayoutAssertions = relaxed
}

// presence returns the condition that C can name t.
func (r relaxer) presence(t *lower.Type, bySymbol map[*symbols.Symbol]*lower.Type) string {
	only := r.span.OfType(t).Only
	switch parent := bySymbol[t.Origin.Parent]; {
	case !t.Origin.Unnamed && only != "":
		return r.has(t.C)
	case !t.Origin.Unnamed:
		return ""
	case parent == nil && only == "":
		return ""
	case parent == nil:
		return never
	case r.span.OfType(parent).Unstable || r.span.OfType(parent).Only != only:
		return never // the member that leads to it may be missing
	default:
		return r.presence(parent, bySymbol)
	}
}

// lenientLayout replaces the assertion of a record that grows, or has reserved members.
func (r relaxer) lenientLayout(t *lower.Type, a gobind.Assertion) []gobind.Assertion {
	name, c, change := t.C, t.Origin.CType, r.span.OfType(t)
	if t.Origin.Unnamed {
		name = "__typeof__(" + t.Origin.TypeOf + ")"
	}
	a.Conditions = []string{fmt.Sprintf("UCXGEN_TYPE(%s, %d, %d)", name, c.Sizeof(), c.Alignof())}
	if change.Smallest > 0 {
		a.Conditions[0] = fmt.Sprintf("UCXGEN_GROWS(%s, %d, %d, %d)", name, change.Smallest, c.Sizeof(), c.Alignof())
	}
	// These come apart, since naming a missing member would hide the first one's message.
	var more []gobind.Assertion
	end := int64(0) // of the members so far
	for _, m := range t.Members {
		// The record has this member if it is too large for the others alone.
		without := (end + c.Alignof() - 1) / c.Alignof() * c.Alignof()
		isLarger := fmt.Sprintf("sizeof(%s) > %d", name, without)
		end = max(end, m.End())
		switch isOptional := versions.IsOptional(change, m); {
		case r.span.Of(&m.Decl).Reserved:
		case m.BitField || !m.Type.IsComplete():
			if isOptional {
				r.addFact(t.C+"."+m.Name, a.If, isLarger)
			} else if !m.BitField {
				a.Conditions = append(a.Conditions, fmt.Sprintf("__builtin_offsetof(%s, %s) == %d", name, m.Name, m.Start))
			}
		case !isOptional:
			a.Conditions = append(a.Conditions, memberAt(name, m.Member))
		default:
			more = append(more, gobind.Assertion{Subject: a.Subject, If: a.If, Conditions: []string{memberIf(isLarger, name, m.Member)}})
			r.addFact(t.C+"."+m.Name, a.If, isLarger)
			// One that fits in padding leaves the size as it was, so only its name can tell.
			if m.End() <= without && r.isOnlyMember(m) {
				if mentioned := and(a.If, r.has(m.Name)); mentioned != never {
					more = append(more, gobind.Assertion{Subject: a.Subject, If: mentioned, Conditions: []string{memberAt(name, m.Member)}})
					r.addFact(t.C+"."+m.Name, mentioned, "1")
				}
			}
		}
	}
	return append([]gobind.Assertion{a}, more...)
}

// isOnlyMember reports whether no other record has a member of m's name.
func (r relaxer) isOnlyMember(m *lower.Member) bool {
	for _, record := range r.span.Unit.Records {
		if slices.ContainsFunc(symbols.Members(record), func(other symbols.Member) bool { return other.Name == m.Name && other.Member != m.Member.Member }) {
			return false
		}
	}
	return true
}
