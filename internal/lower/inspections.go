package lower

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// listInspections finds the pointers in every record, for the checked build.
func (api *API) listInspections() {
	// Records lead to each other in cycles, so they all exist before any is filled.
	for _, t := range api.Types {
		if t.Skipped == "" && t.Class == symbols.ClassRecord && !t.Opaque {
			api.records[t.Named] = t
			t.inspection = &gobind.Inspection{Type: t.Named.Type()}
		}
	}
	for _, t := range api.Types {
		api.fillInspection(t)
	}
	// Only now is it known which of the records behind pointers hold none themselves.
	for _, t := range api.Types {
		if t.inspection != nil {
			dropEmptyElements(t.inspection)
		}
	}
}

func dropEmptyElements(in *gobind.Inspection) {
	for i, part := range in.Parts {
		switch {
		case part.Elements == nil:
		case len(part.Elements.Parts) == 0:
			in.Parts[i].Elements, in.Parts[i].Count = nil, nil
		case part.Elements.Type.Named == nil:
			dropEmptyElements(part.Elements)
		}
	}
}

// inspectionOf returns where the pointers lie in a t, or nil if it has none.
func (api *API) inspectionOf(t *gobind.Type) *gobind.Inspection {
	in := api.unfinishedInspectionOf(t)
	if in == nil || len(in.Parts) == 0 {
		return nil
	}
	if in.Type.Named == nil {
		dropEmptyElements(in)
	}
	return in
}

// unfinishedInspectionOf may return a record's before it is filled.
func (api *API) unfinishedInspectionOf(t *gobind.Type) *gobind.Inspection {
	u := t.Underlying()
	if u.Kind == gobind.KindNamed {
		if record := api.records[u.Named]; record != nil {
			return record.inspection
		}
		return nil
	}
	if parts := api.partsOf(u); len(parts) > 0 {
		return &gobind.Inspection{Type: u, Parts: parts}
	}
	return nil
}

// partsOf returns the parts of a t, with those of the records that it holds by value.
func (api *API) partsOf(t *gobind.Type) []gobind.Part {
	switch u := t.Underlying(); u.Kind {
	case gobind.KindUnsafePointer:
		return []gobind.Part{{Pointer: true}}
	case gobind.KindPointer:
		return []gobind.Part{{Pointer: true, Elements: api.unfinishedInspectionOf(u.Elem), Len: 1}}
	case gobind.KindArray:
		if u.Len > 0 && len(api.partsOf(u.Elem)) > 0 {
			return []gobind.Part{{Elements: api.unfinishedInspectionOf(u.Elem), Len: u.Len}}
		}
	case gobind.KindNamed:
		if record := api.records[u.Named]; record != nil {
			api.fillInspection(record)
			return slices.Clone(record.inspection.Parts)
		}
	default:
	}
	return nil
}

func (api *API) fillInspection(t *Type) {
	if t.inspection == nil || t.inspected {
		return
	}
	t.inspected = true
	p := planner{api, &t.Decl}
	parts := api.partsOfMembers(t, t.Origin.Record())
	var ruled []gobind.Part
	for _, facts := range api.Facts.Record(t.Origin).Inspects {
		m, offset := api.memberAt(t.Named.Type(), facts.Path)
		if m == nil {
			p.unmatched(facts.At, "%s has no member %s", t.C, strings.Join(facts.Path, "."))
			continue
		}
		// What a rule says of some bytes replaces what their types say.
		parts = slices.DeleteFunc(parts, func(part gobind.Part) bool {
			return offset <= part.Offset && part.Offset < offset+m.Type.Sizeof()
		})
		ruled = append(ruled, p.planInspectedMember(t, m, offset, facts)...)
	}
	t.inspection.Parts = slices.Concat(parts, ruled)
}

// partsOfMembers returns the parts of c, which is t or an anonymous member of it.
func (api *API) partsOfMembers(t *Type, c *cdecl.Record) []gobind.Part {
	var parts []gobind.Part
	for i, member := range c.Members {
		var own []gobind.Part
		if u := member.Type.Underlying(); member.Name == "" && u.Kind == cdecl.KindRecord {
			own = api.partsOfMembers(t, u.Record)
		} else if m := memberCalled(t.Members, member.Name); m != nil && m.Place.Access != gobind.AccessFlexible {
			own = placeParts(api.partsOf(m.Place.Type), m.Start, t.C+"."+m.Name)
		}
		if c.Union && i > 0 {
			parts = commonPointers(parts, own)
		} else {
			parts = append(parts, own...)
		}
	}
	return parts
}

// placeParts moves the parts of a member to its offset, and names those that have no name.
func placeParts(parts []gobind.Part, offset int64, name string) []gobind.Part {
	for i := range parts {
		part := &parts[i]
		if part.Offset += offset; part.CName == "" {
			part.CName = name
		}
		if part.Count != nil {
			part.Count = &gobind.Operand{Offset: part.Count.Offset + offset, Type: part.Count.Type}
		}
		part.When = slices.Clone(part.When)
		for j := range part.When {
			part.When[j].Operand.Offset += offset
		}
	}
	return parts
}

// commonPointers returns the words that are pointers in both of two members of a
// union. Any other may hold an integer, or what is left of an earlier value.
func commonPointers(first, second []gobind.Part) []gobind.Part {
	isPlain := func(part gobind.Part) bool { return part.Pointer && len(part.When) == 0 }
	var common []gobind.Part
	for _, part := range first {
		i := slices.IndexFunc(second, func(other gobind.Part) bool { return isPlain(other) && other.Offset == part.Offset })
		if i < 0 || !isPlain(part) {
			continue
		}
		if other := second[i]; part.Elements != other.Elements || part.Count != nil || other.Count != nil {
			part.Elements, part.Count = nil, nil
		}
		part.CName += " or " + second[i].CName
		common = append(common, part)
	}
	return common
}
