package versions

import (
	"math/big"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/reach"
	"github.com/ucxgen/ucxgen/manifest"
)

// planner lists the features of a package.
type planner struct {
	*Span
	*gobind.Versions
	constants   map[string]*gobind.Feature // by C name
	madeByC     map[*gobind.Named]bool     // records that some function returns
	enumerators map[string]*cdecl.Enumerator

	optionalSymbols map[string]bool
}

// Plan lists what only some versions have, and has each stub make sure of what it
// needs. set must have its names and its shims. Each fact is called after the C
// declaration that it is about.
func (s *Span) Plan(set *reach.Set) {
	p := planner{Span: s, Versions: set.API.Package.Versions, constants: map[string]*gobind.Feature{}, madeByC: map[*gobind.Named]bool{}}
	p.enumerators, p.optionalSymbols = newIndex(s.Unit).enumerators, map[string]bool{}
	for _, f := range s.Unit.Functions {
		p.optionalSymbols[f.Symbol] = s.Of(&f.Decl).Only != ""
	}
	for _, v := range s.Unit.Variables {
		p.optionalSymbols[v.Symbol] = s.Of(&v.Decl).Only != ""
	}
	for _, c := range set.Constants {
		if only := s.Of(c.Source).Only; only == "" {
			p.Common = append(p.Common, c.Go, c.C)
		} else {
			p.constants[c.C] = p.add(c.Go, c.C, kindOfValue(only))
		}
	}
	for _, t := range set.Types {
		p.planType(t)
	}
	for _, f := range set.Funcs {
		if result := f.Out.Result; result != nil && result.Type.Underlying().Kind == gobind.KindPointer {
			p.madeByC[result.Type.Underlying().Elem.Underlying().Named] = true
		}
	}
	for _, f := range set.Funcs {
		p.planFunc(f)
	}
	slices.Sort(p.Common)
	p.Common = slices.Compact(p.Common)
}

// kindOfValue is for what C has only as a number or a layout. Go has those too,
// so they need no headers if the library is known to have them.
func kindOfValue(only manifest.Side) gobind.FeatureKind {
	if only == manifest.Newest {
		return gobind.FeatureKnown
	}
	return gobind.FeatureInHeader
}

func (p planner) add(name, c string, kind gobind.FeatureKind) *gobind.Feature {
	feature := &gobind.Feature{Name: name, Also: []string{c}, Kind: kind, Facts: []string{c}}
	p.Features = append(p.Features, feature)
	return feature
}

func (p planner) planType(t *lower.Type) {
	change, names := p.OfType(t), &p.Common
	switch {
	case t.Origin.Unnamed:
	case change.Unstable:
		names = &p.add(t.Go, t.C, gobind.FeatureUnstable).Also
	case change.Only != "":
		names = &p.add(t.Go, t.C, kindOfValue(change.Only)).Also
	}
	if names == &p.Common {
		p.Common = append(p.Common, t.Go)
	}
	for _, m := range t.Members {
		switch name := t.Go + "." + m.Go; {
		case p.constants[m.MaskBit] != nil:
			p.constants[m.MaskBit].Also = append(p.constants[m.MaskBit].Also, name)
		case IsOptional(change, m):
			p.add(name, t.C+"."+m.Name, gobind.FeatureInHeader)
		default:
			*names = append(*names, name)
		}
	}
}

// IsOptional reports whether a version of a record may lack m.
func IsOptional(record Change, m *lower.Member) bool {
	return slices.ContainsFunc(record.Optional, func(optional *cdecl.Member) bool {
		return optional == m.Member.Member || optional.Name == "" && optional.Offset <= m.Start && m.Start < optional.Offset+optional.Type.Sizeof()
	})
}

func (p planner) planFunc(f *lower.Func) {
	change, unstable, out := p.OfFunc(f), p.UnstableIn(TypeOfFunc(f)), f.Out
	needs := gobind.Requirement{Feature: change.Only != "" || change.Unstable || len(unstable) > 0, Masks: p.newBitsFor(out)}
	switch {
	case !needs.Feature:
		p.Common = append(p.Common, f.Go, f.C)
	case out.Shim == nil && change.Only == "":
		p.Common, needs.Feature = append(p.Common, f.Go, f.C), false
	case out.Shim == nil:
		p.add(f.Go, f.C, kindOfValue(change.Only))
		needs.Feature = false
	default:
		feature := p.add(f.Go, f.C, gobind.FeatureInHeader)
		p.planCallee(f, feature)
		if change.Unstable || len(unstable) > 0 {
			feature.Kind = gobind.FeatureUnstable
		}
		for _, t := range unstable {
			feature.Facts = append(feature.Facts, t.String())
		}
		// What the oldest has keeps its signature.
		needs.Fails = change.Only == manifest.Newest
	}
	if out.Shim != nil {
		p.makeNeedsOptional(out.Shim) // the oldest's body may call what the newest's does not
	}
	if out.Shim != nil && (needs.Feature || needs.Masks != nil) {
		out.Requires = &needs
	}
}

// planCallee has the symbols that a version may lack looked up at run time, since
// a program would neither link nor start with a reference to one.
func (p planner) planCallee(f *lower.Func, feature *gobind.Feature) {
	if f.Out.Callee != gobind.CalleeLinked {
		feature.Symbols = p.makeNeedsOptional(f.Out.Shim)
		return
	}
	f.Out.Callee, feature.Symbols = gobind.CalleeFound, []string{f.Out.Symbol}
	if len(p.NeedsHeadersFor(f.Origin.Signature)) == 0 {
		if feature.Kind = gobind.FeatureRemoved; p.OfFunc(f).Only == manifest.Newest {
			feature.Kind = gobind.FeatureAdded
		}
	}
}

// makeNeedsOptional returns the symbols that a shim refers to, and that only some versions have.
func (p planner) makeNeedsOptional(shim *gobind.Shim) []string {
	var symbols []string
	for i, need := range shim.Needs {
		if need.Kind != gobind.NeedCopied && p.optionalSymbols[need.Symbol] {
			shim.Needs[i].Optional, symbols = true, append(symbols, need.Symbol)
		}
	}
	return symbols
}

// MayLack reports whether some version lacks the name of a record that is passed by value.
func (s *Span) MayLack(t *cdecl.Type) bool {
	return t.Underlying().Kind == cdecl.KindRecord && s.Of(DeclOf(t)).Only != ""
}

// NeedsHeadersFor returns those types of a call that a version may lack, and that
// nothing else can stand in for. signature is nil for a variable.
func (s *Span) NeedsHeadersFor(signature *cdecl.Signature) []*cdecl.Type {
	if signature == nil {
		return nil
	}
	types := []*cdecl.Type{signature.Result}
	for _, param := range signature.Params {
		types = append(types, param.Type)
	}
	return slices.DeleteFunc(types, func(t *cdecl.Type) bool { return !s.MayLack(t) || lower.HasPlainLayout(t) })
}

// newBitsFor returns the masks in f's parameters that have bits of only some versions.
// Those of a record that the library makes are the library's own doing.
func (p planner) newBitsFor(f *gobind.Func) []gobind.NewBits {
	var all []gobind.NewBits
	for _, param := range f.Params() {
		pointer := param.Type.Underlying()
		if pointer.Kind != gobind.KindPointer {
			continue
		}
		record := pointer.Elem.Underlying().Named
		if record == nil || p.madeByC[record] {
			continue
		}
		for _, mask := range masksOf(record.Record) {
			bits := gobind.NewBits{Mask: gobind.Operand{Param: param, Offset: mask.Offset, Type: mask.Type}, Bits: new(big.Int)}
			if mask.Access == gobind.AccessBits {
				bits.Mask.Type = gobind.Integer(int64(mask.Width/8), false)
			}
			for _, bit := range mask.Type.Named.Enum.Constants {
				if feature := p.featureOfBit(bit); feature != nil {
					feature.Bit, bits.Features = bit.Int, append(bits.Features, feature.Name)
					bits.Bits.Or(bits.Bits, bit.Int)
				}
			}
			if bits.Features != nil {
				all = append(all, bits)
			}
		}
	}
	return all
}

// featureOfBit returns nil for one that every version has, and for a sum of several.
func (p planner) featureOfBit(bit *gobind.Constant) *gobind.Feature {
	if bit.Int.Sign() <= 0 || int(bit.Int.TrailingZeroBits()) != bit.Int.BitLen()-1 {
		return nil
	}
	if e := p.enumerators[bit.CName]; p.constants[bit.CName] == nil && e != nil && p.Of(&e.Decl).Only != "" { // an import's
		p.constants[bit.CName] = p.add(bit.Type.Named.Package.Name+"."+bit.Name, bit.CName, kindOfValue(p.Of(&e.Decl).Only))
	}
	return p.constants[bit.CName]
}

func masksOf(record *gobind.Record) []*gobind.Place {
	var masks []*gobind.Place
	for _, accessor := range record.Accessors {
		for _, mark := range accessor.Marks {
			isWhole := mark.Mask.Access != gobind.AccessBits || mark.Mask.Bit == 0 && slices.Contains([]int{8, 16, 32, 64}, mark.Mask.Width)
			if isWhole && !slices.Contains(masks, mark.Mask) {
				masks = append(masks, mark.Mask)
			}
		}
	}
	return masks
}
