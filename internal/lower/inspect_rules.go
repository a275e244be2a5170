package lower

import (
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

// planInspectedPart gives the elements, count and conditions that a rule states for a value of type t.
func (p planner) planInspectedPart(t *gobind.Type, facts rules.Inspect, find operands) (part gobind.Part, ok bool) {
	part.Len = 1
	part.When, ok = p.planConditions(facts.When, find)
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
		part.Count = p.planOperand(facts.Count, facts.At, find)
		ok = ok && part.Count != nil
	}
	return part, ok
}
