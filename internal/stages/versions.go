package stages

import (
	"maps"

	"github.com/ucxgen/ucxgen/internal/godoc"
	"github.com/ucxgen/ucxgen/internal/listing"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/reach"
	"github.com/ucxgen/ucxgen/internal/shims"
	"github.com/ucxgen/ucxgen/internal/versions"
	"github.com/ucxgen/ucxgen/manifest"
)

// These steps differ for a package that serves a range of versions, or imports one.

func (in Input) prepareVersions() Input {
	if in.Span != nil {
		in.Signatures = maps.Clone(in.Signatures)
		in.Config = in.Span.KeepOldTypes(in.Config, in.Signatures)
		return in
	}
	for _, imported := range in.Imports {
		if imported.span != nil {
			versions.LendEnumerators(in.Unit, imported.bound)
		}
	}
	return in
}

func choose(api *lower.API, span *versions.Span) (*reach.Set, error) {
	if span != nil {
		span.Adapt(api)
	}
	set := reach.Choose(api)
	set.Fill()
	if span == nil {
		return set, nil
	}
	return set, span.Check(set)
}

func (in Input) planVersions(set *reach.Set) {
	if in.Span != nil {
		in.Span.Plan(set)
		shims.Relax(set, in.Span)
		godoc.WriteVersions(set)
		return
	}
	for _, imported := range in.Imports {
		if imported.span != nil {
			shims.AssertImported(set, imported.span)
		}
	}
}

func list(set *reach.Set, span *versions.Span) []manifest.Decl {
	decls := listing.Decls(set)
	if span != nil {
		span.Describe(set, decls)
	}
	return decls
}
