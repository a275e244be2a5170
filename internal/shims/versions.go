package shims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/reach"
	"github.com/ucxgen/ucxgen/internal/symbols"
	"github.com/ucxgen/ucxgen/internal/versions"
)

// relaxer turns the C side of one version into that of a range.
type relaxer struct {
	*reach.Set
	span *versions.Span
	side *gobind.CSide
}

// never is the condition for what the preprocessor cannot tell to be there.
const never = "0"

// Relax makes what Plan made hold for every version that span knows to be safe,
// and for no other. It has the compiler note for Go which version it saw.
func Relax(set *reach.Set, span *versions.Span) {
	r := relaxer{set, span, &set.API.Package.C}
	// A linker would drop the library of a program that only looks symbols up in it.
	r.side.LinkerFlags = []string{"-Wl,--no-as-needed"}
	r.side.OptionalIncludes = span.OptionalIncludes
	if header := span.Promises.VersionHeader; header != "" {
		r.side.OptionalIncludes = append(slices.Clone(span.OptionalIncludes), "<"+header+">")
	}
	for i, macro := range span.Promises.VersionMacros {
		r.addFact([]string{gobind.FactMajor, gobind.FactMinor}[i], "", macro)
	}
	r.useStandIns()
	r.relaxAssertions()
	r.relaxLayouts()
	for _, c := range set.Constants {
		if change := span.Of(c.Source); change.Only != "" {
			r.addFact(c.C, r.has(c.C), "1")
		}
	}
	for _, moved := range set.API.Package.Versions.Moved {
		r.side.Facts = append(r.side.Facts, gobind.Fact{Name: moved.Oldest.CName, Expression: moved.Oldest.CName, IsString: moved.Oldest.String != nil})
	}
	for _, feature := range set.API.Package.Versions.Features {
		if feature.Bit != nil { // which may be an import's
			r.addFact(feature.Facts[0], r.has(feature.Facts[0]), "1")
		}
	}
	for _, f := range set.Funcs {
		r.relaxFunc(f)
	}
	slices.Sort(r.side.Probes)
	r.side.Probes = slices.Compact(r.side.Probes)
}

// useStandIns frees the shims that call an address, and the dispatchers, from the
// records that they pass by value and that the headers may lack.
func (r relaxer) useStandIns() {
	b := backEnd{side: r.side, standIns: map[*cdecl.Record]*cdecl.Record{}}
	replace := func(v *gobind.ShimValue, t *cdecl.Type) {
		if r.span.MayLack(t) && lower.HasPlainLayout(t) {
			v.CType = b.standInFor(t).String()
		}
	}
	free := func(shim *gobind.Shim, s *cdecl.Signature) {
		if shim != nil && shim.Target == "" && !shim.NoCall {
			replace(&shim.Result, s.Result)
			for i := range shim.Params {
				replace(&shim.Params[i], s.Params[i].Type)
			}
		}
	}
	for _, f := range r.Funcs {
		free(f.Out.Shim, f.Origin.Signature)
	}
	for _, t := range r.Types {
		if callback := t.Named.Callback; callback != nil {
			free(callback.Call.Shim, t.Call.Signature)
			free(callback.New.Shim, t.Call.Signature)
		}
	}
}

// has returns the condition that the headers have a name, which just one version has.
func (r relaxer) has(name string) string {
	name = name[strings.LastIndex(name, " ")+1:] // of a tag
	switch isMacro, ok := r.span.Probe(name); {
	case !ok:
		return never
	case isMacro:
		return "defined(" + name + ")"
	}
	r.side.Probes = append(r.side.Probes, name)
	return "defined(" + gobind.ProbeMacro(name) + ")"
}

// hasTypes returns the condition that the headers can spell types.
func (r relaxer) hasTypes(types ...*cdecl.Type) string {
	condition := ""
	for _, t := range types {
		if d := versions.DeclOf(t); r.span.Of(d).Only != "" {
			condition = and(condition, r.has(d.Name))
		}
	}
	return condition
}

func and(a, b string) string {
	switch {
	case a == "" || a == b || b == never:
		return b
	case b == "" || a == never:
		return a
	}
	return a + " && " + b
}

func (r relaxer) addFact(name, condition, expression string) {
	fact := gobind.Fact{Name: name, If: condition, Expression: expression}
	if condition != never && !slices.Contains(r.side.Facts, fact) {
		r.side.Facts = append(r.side.Facts, fact)
	}
}

// relaxAssertions deals with those of values and prototypes, whose subjects are identifiers.
func (r relaxer) relaxAssertions() {
	changes := r.span.ByName()
	var relaxed []gobind.Assertion
	for _, a := range r.side.Assertions {
		change := changes[a.Subject]
		if change.Only != "" {
			a.If = r.has(a.Subject)
		}
		if change.Type != nil {
			either := a
			either.Conditions = []string{"(" + strings.Join(a.Conditions, " && ") + ") || " + hasType(a.Subject, change.Type)}
			if either.If = r.hasTypes(slices.Concat(versions.Mentioned(change.Type), versions.Mentioned(change.OldType))...); either.If != "" {
				// Neither spelling compiles everywhere.
				either.Conditions, either.If = []string{hasType(a.Subject, change.Type)}, r.hasTypes(versions.Mentioned(change.Type)...)
				a.If = r.hasTypes(versions.Mentioned(change.OldType)...)
				if a.If == "" {
					a.If = "!(" + either.If + ")"
				} else if either.If == "" {
					either.If = "!(" + a.If + ")"
				}
				relaxed = append(relaxed, a)
			}
			a = either
		}
		if change.Value == nil && !change.Unstable {
			relaxed = append(relaxed, a)
		}
	}
	r.side.Assertions = slices.DeleteFunc(relaxed, func(a gobind.Assertion) bool { return a.If == never })
}

func hasType(name string, t *cdecl.Type) string {
	spelled := t.String()
	if t.Kind == cdecl.KindFunc {
		spelled = symbols.BareSignature(t.Signature)
	}
	return "__builtin_types_compatible_p(__typeof__(" + name + "), " + spelled + ")"
}

func (r relaxer) relaxFunc(f *lower.Func) {
	change, t := r.span.OfFunc(f), versions.TypeOfFunc(f)
	unstable := r.span.UnstableIn(t)
	if change.Only == "" && !change.Unstable && len(unstable) == 0 {
		return
	}
	condition, expression := "", "1"
	if change.Only != "" {
		condition = r.has(f.C)
	}
	if shim := f.Out.Shim; shim != nil && shim.Target != "" {
		shim.If = condition
	} else if shim != nil {
		shim.If = r.hasTypes(r.span.NeedsHeadersFor(f.Origin.Signature)...)
	}
	if change.Unstable && f.Origin.Macro == nil {
		if f.Origin.Callee != nil {
			t = versions.FunctionType(f.Origin.Callee.Signature) // and not a rule's
		}
		condition, expression = and(condition, r.hasTypes(versions.Mentioned(t)...)), hasType(f.C, t)
	}
	r.addFact(f.C, condition, expression)
	for _, record := range unstable {
		r.addFact(record.String(), r.hasTypes(record), r.isUnchanged(record))
	}
}

// isUnchanged returns an expression that says whether t is laid out as it is bound,
// and that compiles even if it has lost members along with its size.
func (r relaxer) isUnchanged(t *cdecl.Type) string {
	sameSize := fmt.Sprintf("UCXGEN_TYPE(%s, %d, %d)", t, t.Sizeof(), t.Alignof())
	conditions := []string{sameSize}
	for _, m := range placedMembers(t) {
		conditions = append(conditions, memberIf(sameSize, t.String(), m))
	}
	return strings.Join(conditions, "\n\t\t&& ")
}

// placedMembers returns those whose offset and size C can be asked for.
func placedMembers(t *cdecl.Type) []symbols.Member {
	return slices.DeleteFunc(symbols.Members(t.Underlying().Record), func(m symbols.Member) bool { return m.BitField || !m.Type.IsComplete() })
}

func memberAt(record string, m symbols.Member) string {
	return fmt.Sprintf("UCXGEN_MEMBER(%s, %s, %d, %d)", record, m.Name, m.Start, m.Type.Sizeof())
}

func memberIf(condition, record string, m symbols.Member) string {
	return fmt.Sprintf("UCXGEN_MEMBER_IF(%s, %s, %s, %d, %d)", condition, record, m.Name, m.Start, m.Type.Sizeof())
}

// AssertImported has a package of one version insist on the layout of the records
// that it takes from a package of many, which would accept others.
func AssertImported(set *reach.Set, span *versions.Span) {
	side := &set.API.Package.C
	for _, t := range set.API.Facts.Table.Types {
		if t.Imported == nil || t.Class != symbols.ClassRecord || t.Unnamed || !span.IsLenient(t.Imported.Record()) || set.API.Loads() {
			continue
		}
		conditions := []string{fmt.Sprintf("UCXGEN_TYPE(%s, %d, %d)", t.C, t.CType.Sizeof(), t.CType.Alignof())}
		for _, m := range placedMembers(t.CType) {
			conditions = append(conditions, memberAt(t.C, m))
		}
		side.LayoutAssertions = append(side.LayoutAssertions, gobind.Assertion{Subject: t.C, Conditions: conditions})
	}
}
