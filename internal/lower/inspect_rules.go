package lower

import (
	"math/big"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// planInspectedMember returns the parts of the member m, at offset in t, as a rule describes it.
func (p planner) planInspectedMember(t *Type, m *Member, offset int64, facts rules.Inspect) []gobind.Part {
	name := t.C + "." + strings.Join(facts.Path, ".")
	memberType, flexible := m.Place.Type, m.Place.Access == gobind.AccessFlexible
	if flexible {
		memberType = gobind.PointerTo(memberType)
	}
	part, ok := p.planInspectedPart(memberType, facts, func(path []string) *gobind.Operand { return p.operandIn(t.Named.Type(), path) })
	switch {
	case !ok:
		return nil
	case flexible && (part.Count == nil || facts.Type != nil || len(p.partsOf(m.Place.Type)) == 0):
		p.refuse(facts.At, "%s is a flexible array, which needs a count, no type, and elements that hold pointers", name)
		return nil
	case memberType.IsPointer():
		part.CName, part.Offset, part.Pointer = name, offset, !flexible
		return []gobind.Part{part}
	case facts.Type != nil || facts.Count != nil:
		p.refuse(facts.At, "%s is not a pointer, so it takes neither a type nor a count", name)
		return nil
	}
	parts := placeParts(p.partsOf(memberType), offset, name)
	if len(parts) == 0 {
		p.refuse(facts.At, "%s holds no pointer to inspect", name)
	}
	for i := range parts {
		parts[i].When = slices.Concat(part.When, parts[i].When)
	}
	return parts
}

// planInspectedPart gives the elements, count and conditions that a rule states
// for a value of type t. operand finds the integer at a path, or returns nil.
func (p planner) planInspectedPart(t *gobind.Type, facts rules.Inspect, operand func(path []string) *gobind.Operand) (part gobind.Part, ok bool) {
	part, ok = gobind.Part{Len: 1}, true
	find := func(path []string) *gobind.Operand {
		found := operand(path)
		if found == nil {
			p.refuse(facts.At, "%s of %s is not an integer that the check can read", strings.Join(path, "."), p.decl.C)
			ok = false
		}
		return found
	}
	switch elem := t.Underlying().Elem; {
	case facts.Type != nil && !facts.Type.IsComplete():
		p.refuse(facts.At, "%s has no size, so it cannot be inspected", facts.Type)
		ok = false
	case facts.Type != nil:
		elem = p.goType(facts.Type)
		p.decl.Replaced = append(p.decl.Replaced, elem)
		part.Elements = p.unfinishedInspectionOf(elem)
	case t.Underlying().Kind == gobind.KindPointer:
		part.Elements = p.unfinishedInspectionOf(elem)
	}
	if facts.Count != nil {
		part.Count = find(facts.Count)
	}
	for _, c := range facts.When {
		found := find(c.Path)
		if found == nil {
			continue
		}
		if !fits(c.Value.Int, found.Type) {
			p.refuse(facts.At, "%s of %s cannot be %s", strings.Join(c.Path, "."), p.decl.C, c.Value.Text)
			ok = false
		}
		part.When = append(part.When, gobind.Condition{Operand: *found, Value: c.Value.Int, Flags: isFlag(found.Type, c.Value.Int)})
	}
	return part, ok
}

func isFlag(t *gobind.Type, v *big.Int) bool {
	for t.Named != nil && t.Named.Alias {
		t = t.Named.Underlying
	}
	return t.Named != nil && t.Named.Enum != nil && t.Named.Enum.Flags && v.Sign() != 0
}

// memberAt returns the member that a path leads to within a t, and its offset there.
func (api *API) memberAt(t *gobind.Type, path []string) (m *Member, offset int64) {
	for _, name := range path {
		record := api.records[t.Underlying().Named]
		if record == nil {
			return nil, 0
		}
		if m = memberCalled(record.Members, name); m == nil {
			return nil, 0
		}
		t, offset = m.Place.Type, offset+m.Start
	}
	return m, offset
}

// operandIn returns the integer that a path leads to within a t, or nil.
func (api *API) operandIn(t *gobind.Type, path []string) *gobind.Operand {
	m, offset := api.memberAt(t, path)
	if m == nil || !m.Place.Type.IsInteger() || m.Place.Access == gobind.AccessBits || m.Place.Access == gobind.AccessFlexible {
		return nil
	}
	return &gobind.Operand{Offset: offset, Type: m.Place.Type}
}
