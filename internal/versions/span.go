// Package versions lets one package serve a range of its library's versions.
//
// [Merge] compares the oldest headers with the newest, and makes one unit of them
// for the other stages: the oldest's, with what only the newest has added to it.
// So whatever the oldest headers give by themselves keeps its name and its type.
// [Span.Plan] then adds what lets a program find out which version it has.
package versions

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/symbols"
	"github.com/ucxgen/ucxgen/manifest"
)

// Span is the merged unit, and how its declarations differ between the versions.
type Span struct {
	Unit     *cdecl.Unit
	Promises config.Promises

	// Oldest and Newest are zero if no macros give the version.
	Oldest, Newest gobind.Version

	// OptionalIncludes are the headers that just one version has, with their brackets.
	OptionalIncludes []string

	changes map[*cdecl.Decl]*Change

	// probes has the identifiers that just one version mentions, and whether each is a macro.
	probes map[string]bool
}

// Change is how one declaration differs. The zero value is one that does not.
type Change struct {
	Only manifest.Side

	// Unsafe says how it differs, if that is not known to be safe. That is no
	// mistake in one that is Unstable.
	Unsafe   string
	Unstable bool

	Value *cdecl.Value // of a constant in the newest, if that is another

	// Type is that in the newest, if it is passed as OldType is, but spelled otherwise.
	Type, OldType *cdecl.Type

	// For a record. Smallest is set if it grows. Optional are the members that a
	// version may lack, and Unbound those that took over reserved room.
	Smallest int64
	Optional []*cdecl.Member
	Unbound  []string

	// Disguised marks a record whose Unsafe change the C compiler cannot be asked about.
	Disguised bool

	Reserved bool // for a member
}

// Of returns how d differs. d may be nil.
func (s *Span) Of(d *cdecl.Decl) Change {
	if c := s.changes[d]; c != nil {
		return *c
	}
	return Change{}
}

func (s *Span) change(d *cdecl.Decl) *Change {
	if s.changes[d] == nil {
		s.changes[d] = &Change{}
	}
	return s.changes[d]
}

// ByName returns the changes of the ordinary identifiers and the macros.
func (s *Span) ByName() map[string]Change {
	x, changes := newIndex(s.Unit), map[string]Change{}
	for name := range x.mentions {
		switch {
		case x.macros[name] != nil && x.macros[name].Value != nil:
			changes[name] = s.Of(&x.macros[name].Decl)
		case x.functions[name] != nil:
			changes[name] = s.Of(&x.functions[name].Decl)
		case x.macros[name] != nil && x.functions[x.macros[name].Alias] != nil:
			changes[name] = s.Of(&x.functions[x.macros[name].Alias].Decl)
		case x.enumerators[name] != nil:
			changes[name] = s.Of(&x.enumerators[name].Decl)
		case x.variables[name] != nil:
			changes[name] = s.Of(&x.variables[name].Decl)
		case x.typedefs[name] != nil:
			changes[name] = s.Of(&x.typedefs[name].Decl)
		case x.macros[name] != nil:
			changes[name] = s.Of(&x.macros[name].Decl)
		}
	}
	return changes
}

// IsLenient reports whether r may have more than one layout.
func (s *Span) IsLenient(r *cdecl.Record) bool {
	change := s.Of(&r.Decl)
	return change.Unstable || change.Smallest > 0 || slices.ContainsFunc(symbols.Members(r), func(m symbols.Member) bool { return s.Of(&m.Decl).Reserved })
}

// Probe says how to tell whether the installed headers have a name: by whether
// it is a macro, or else by whether they mention it. Neither tells if both
// versions mention it, for one thing or another.
func (s *Span) Probe(name string) (isMacro, ok bool) {
	isMacro, ok = s.probes[name]
	return isMacro, ok
}

// DeclOf returns the declaration of the record, enum or typedef that t is, or nil.
func DeclOf(t *cdecl.Type) *cdecl.Decl {
	switch t.Kind {
	case cdecl.KindRecord:
		return &t.Record.Decl
	case cdecl.KindEnum:
		return &t.Enum.Decl
	case cdecl.KindTypedef:
		return &t.Typedef.Decl
	default:
		return nil
	}
}

// Mentioned returns the records, enums and typedefs that t is spelled with.
func Mentioned(t *cdecl.Type) []*cdecl.Type {
	switch {
	case DeclOf(t) != nil:
		return []*cdecl.Type{t}
	case t.Elem != nil:
		return Mentioned(t.Elem)
	case t.Kind != cdecl.KindFunc:
		return nil
	}
	all := Mentioned(t.Signature.Result)
	for _, p := range t.Signature.Params {
		all = append(all, Mentioned(p.Type)...)
	}
	return all
}

// UnstableIn returns the unstable records that a value of type t can lead to.
func (s *Span) UnstableIn(t *cdecl.Type) []*cdecl.Type {
	var found []*cdecl.Type
	seen := map[*cdecl.Decl]bool{}
	for queue := Mentioned(t); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[DeclOf(next)] {
			continue
		}
		seen[DeclOf(next)] = true
		record := next.Underlying().Record
		isListed := slices.ContainsFunc(found, func(f *cdecl.Type) bool { return f.Underlying().Record == record })
		if record != nil && s.Of(&record.Decl).Unstable && !isListed {
			found = append(found, next) // by the spelling that leads to it, as it may have no tag
		}
		if next.Kind == cdecl.KindTypedef {
			queue = append(queue, Mentioned(next.Typedef.Type)...)
		} else if record != nil {
			for _, m := range record.Members {
				queue = append(queue, Mentioned(m.Type)...)
			}
		}
	}
	return found
}

// FunctionType returns the type of a function with the given signature.
func FunctionType(s *cdecl.Signature) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindFunc, Signature: s}
}
