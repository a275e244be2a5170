package versions

import (
	"errors"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/symbols"
)

// Vet refuses a version function that cannot be called as one, and each pattern that the
// user wrote in own and that matches nothing. A profile's may, as it serves many ranges.
func (s *Span) Vet(own *config.Promises) error {
	if own == nil {
		return nil
	}
	x := newIndex(s.Unit)
	var records, members, values []string
	for _, r := range s.Unit.Records {
		for _, name := range x.names[&r.Decl] {
			records = append(records, name)
			for _, m := range symbols.Members(r) {
				members = append(members, name+"."+m.Name)
			}
		}
	}
	for _, f := range s.Unit.Functions {
		values = append(values, f.Name)
	}
	for _, v := range s.Unit.Variables {
		values = append(values, v.Name)
	}

	var errs []error
	vet := func(key, what string, patterns config.Patterns, names []string) {
		for _, pattern := range patterns {
			at, isWritten := own.Origin.Keys[key+"."+pattern]
			if isWritten && !own.Origin.Profile && !slices.ContainsFunc(names, config.Patterns{pattern}.Match) {
				errs = append(errs, diag.Errorf(at, "%s: %q matches no %s", key, pattern, what))
			}
		}
	}
	vet("grows", "struct or union", own.Grows, records)
	vet("reserved", "record.member", own.Reserved, members)
	vet("unstable", "record, function or variable", own.Unstable, slices.Concat(records, values))

	if f := x.functions[own.VersionFunction]; f != nil && !storesVersion(f) {
		errs = append(errs, diag.Errorf(own.Origin.At("version_function"), "%s must take two or three pointers to int, and be in the library", f.Name))
	}
	return errors.Join(errs...)
}

func storesVersion(f *cdecl.Function) bool {
	params := f.Signature.Params
	isOther := func(p *cdecl.Param) bool {
		u := p.Type.Underlying()
		return u.Kind != cdecl.KindPointer || u.Elem.Integer() == nil || u.Elem.Sizeof() != 4
	}
	return (len(params) == 2 || len(params) == 3) && !slices.ContainsFunc(params, isOther) && !f.Static && f.Signature.Result.Underlying().Kind != cdecl.KindRecord
}
