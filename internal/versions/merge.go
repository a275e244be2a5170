package versions

import (
	"reflect"
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/manifest"
)

// merger is a span in the making.
type merger struct {
	*Span
	oldest, newest *index

	// These lead from a type of the newest version to the same in the oldest.
	records  map[*cdecl.Record]*cdecl.Record
	enums    map[*cdecl.Enum]*cdecl.Enum
	compared map[*cdecl.Record]bool

	// additions change the oldest's types, so they wait until all are compared.
	additions []func()
}

// Merge returns the span of two versions, both of which it uses up. signatures
// are further types of the newest that the merged unit's users will need.
func Merge(oldest, newest *cdecl.Unit, promises config.Promises, signatures []*cdecl.Signature) *Span {
	// Where the other version has the tag, that is what the rule means.
	for _, units := range [][2]*cdecl.Unit{{oldest, newest}, {newest, oldest}} {
		units[0].Records = slices.DeleteFunc(units[0].Records, func(r *cdecl.Record) bool {
			isReal := func(other *cdecl.Record) bool { return other.Name == r.Name && !isMadeUp(other, units[1]) }
			return isMadeUp(r, units[0]) && slices.ContainsFunc(units[1].Records, isReal)
		})
	}
	m := &merger{
		Span:   &Span{Unit: oldest, Promises: promises, changes: map[*cdecl.Decl]*Change{}, probes: map[string]bool{}},
		oldest: newIndex(oldest), newest: newIndex(newest),
		records: map[*cdecl.Record]*cdecl.Record{}, enums: map[*cdecl.Enum]*cdecl.Enum{}, compared: map[*cdecl.Record]bool{},
	}
	m.findProbes(m.oldest, m.newest)
	m.findProbes(m.newest, m.oldest)
	m.pairTypes()
	m.compareTypes()
	m.compareValues()
	for _, add := range m.additions {
		add()
	}
	m.addNewTypes()
	m.addNewValues()
	m.relink(signatures)
	return m.Span
}

// isMadeUp reports whether r is a tag that a rule's signature mentions, and no header of unit.
func isMadeUp(r *cdecl.Record, unit *cdecl.Unit) bool {
	return !r.Complete && !slices.Contains(unit.Files, r.File)
}

// MakesUpATag reports whether s has a struct or union that unit's headers lack.
func MakesUpATag(s *cdecl.Signature, unit *cdecl.Unit) bool {
	return slices.ContainsFunc(Mentioned(FunctionType(s)), func(t *cdecl.Type) bool { return t.Kind == cdecl.KindRecord && isMadeUp(t.Record, unit) })
}

func (m *merger) findProbes(having, other *index) {
	for name := range having.mentions {
		if isMacro := having.macros[name] != nil; !other.mentions[name] {
			m.probes[name] = isMacro
		}
	}
}

// pairTypes pairs the types that have a name. The others pair up as they are compared.
func (m *merger) pairTypes() {
	pairByName(m, m.records, m.oldest.Records, m.newest.Records, func(r *cdecl.Record) *cdecl.Decl { return &r.Decl })
	pairByName(m, m.enums, m.oldest.Enums, m.newest.Enums, func(e *cdecl.Enum) *cdecl.Decl { return &e.Decl })
	unnamed := map[string]*cdecl.Enum{}
	for _, old := range m.oldest.Enums {
		for _, c := range old.Enumerators {
			if m.oldest.names[&old.Decl] == nil {
				unnamed[c.Name] = old
			}
		}
	}
	for _, e := range m.newest.Enums {
		for _, c := range e.Enumerators {
			if old := unnamed[c.Name]; old != nil && m.enums[e] == nil && m.newest.names[&e.Decl] == nil {
				m.enums[e] = old
			}
		}
	}
}

// pairByName pairs in order the types that share a name, as those of two prototypes may.
func pairByName[T comparable](m *merger, pairs map[T]T, oldest, newest []T, decl func(T) *cdecl.Decl) {
	namesakes, paired := map[string][]T{}, map[T]bool{}
	for _, old := range oldest {
		for _, name := range m.oldest.names[decl(old)] {
			namesakes[name] = append(namesakes[name], old)
		}
	}
	for _, t := range newest {
		for _, name := range m.newest.names[decl(t)] {
			if i := slices.IndexFunc(namesakes[name], func(old T) bool { return !paired[old] }); i >= 0 {
				pairs[t], paired[namesakes[name][i]] = namesakes[name][i], true
				break
			}
		}
	}
}

func (m *merger) compareTypes() {
	for _, r := range m.newest.Records {
		if old := m.records[r]; old != nil {
			m.compareRecords(old, r)
		}
	}
	for _, e := range m.newest.Enums {
		if old := m.enums[e]; old != nil {
			m.compareEnums(old, e)
		}
	}
	for _, old := range m.oldest.Typedefs {
		if td := m.newest.typedefs[old.Name]; td != nil {
			m.compareDeclared(&old.Decl, old.Type, td.Type)
		} else {
			m.change(&old.Decl).Only = manifest.Oldest
		}
	}
}

func (m *merger) compareEnums(old, e *cdecl.Enum) {
	if (old.Int == nil) != (e.Int == nil) || old.Int != nil && (old.Int.Size != e.Int.Size || old.Int.Signed != e.Int.Signed) {
		m.change(&old.Decl).Unsafe = "its size or its sign changes"
		return
	}
	m.additions = append(m.additions, func() { old.Enumerators = append(old.Enumerators, m.newEnumerators(e)...) })
}

func (m *merger) newEnumerators(e *cdecl.Enum) []*cdecl.Enumerator {
	added := slices.DeleteFunc(slices.Clone(e.Enumerators), func(c *cdecl.Enumerator) bool { return m.oldest.declares(c.Name) })
	for _, c := range added {
		m.change(&c.Decl).Only = manifest.Newest
	}
	return added
}

// compareDeclared compares the types that the versions give to one name.
func (m *merger) compareDeclared(d *cdecl.Decl, old, t *cdecl.Type) {
	// A typedef of a record, like a pointer to one, leaves the record to answer for its size.
	if !m.alike(old, t, false) {
		m.change(d).Unsafe = "it is " + old.String() + ", and then " + t.String()
	} else if bare(old) != bare(t) {
		m.change(d).Type, m.change(d).OldType = t, old
	}
}

// addNewTypes also marks the types that only the oldest has.
func (m *merger) addNewTypes() {
	kept := map[*cdecl.Decl]bool{}
	for _, old := range m.records {
		kept[&old.Decl] = true
	}
	for _, old := range m.enums {
		kept[&old.Decl] = true
	}
	for _, old := range m.oldest.Records {
		if !kept[&old.Decl] {
			m.change(&old.Decl).Only = manifest.Oldest
		}
		m.change(&old.Decl).Unstable = old.Complete && m.matches(m.Promises.Unstable, m.oldest, &old.Decl)
	}
	for _, old := range m.oldest.Enums {
		if !kept[&old.Decl] {
			m.change(&old.Decl).Only = manifest.Oldest
		}
	}
	for _, r := range m.newest.Records {
		if m.records[r] == nil {
			m.addNewRecord(r)
		}
	}
	for _, e := range m.newest.Enums {
		if m.enums[e] == nil {
			e.Enumerators = m.newEnumerators(e)
			m.Unit.Enums, m.change(&e.Decl).Only = append(m.Unit.Enums, e), manifest.Newest
		}
	}
	for _, td := range m.newest.Typedefs {
		if !m.oldest.declares(td.Name) && !m.renamesOldType(td) {
			m.Unit.Typedefs, m.change(&td.Decl).Only = append(m.Unit.Typedefs, td), manifest.Newest
		}
	}
}

// renamesOldType reports whether td could become the name of a type that the oldest has too.
func (m *merger) renamesOldType(td *cdecl.Typedef) bool {
	t := td.Type
	if t.Kind == cdecl.KindPointer && !t.Elem.IsComplete() {
		t = t.Elem
	}
	return m.records[t.Record] != nil || m.enums[t.Enum] != nil
}

func (m *merger) matches(patterns config.Patterns, x *index, d *cdecl.Decl) bool {
	return slices.ContainsFunc(x.names[d], patterns.Match)
}

// compareValues compares the constants, functions, variables and macros of the oldest.
func (m *merger) compareValues() {
	for _, old := range m.oldest.enumerators {
		m.compareConstant(&old.Decl)
	}
	for _, old := range m.oldest.Macros {
		switch macro := m.newest.macros[old.Name]; {
		case old.Value != nil:
			m.compareConstant(&old.Decl)
		case !m.newest.declares(old.Name):
			m.change(&old.Decl).Only = manifest.Oldest
		case macro == nil:
			old.Body = nil
		default:
			m.compareCalls(&old.Decl, old.Signature, macro.Signature, &old.Body, macro.Body)
			if len(old.Params) != len(macro.Params) || old.FunctionLike != macro.FunctionLike {
				m.change(&old.Decl).Unsafe = "its parameters change"
			}
		}
	}
	for _, old := range m.oldest.Functions {
		switch f := m.newest.functions[old.Name]; {
		case f == nil && old.Defined && m.newest.macros[old.Name] != nil:
			old.Body = nil
		case f == nil || !old.Defined && (f.Static || f.Symbol != old.Symbol):
			m.change(&old.Decl).Only = manifest.Oldest
		default:
			m.compareCalls(&old.Decl, old.Signature, f.Signature, &old.Body, f.Body)
		}
		m.change(&old.Decl).Unstable = m.Promises.Unstable.Match(old.Name)
	}
	for _, old := range m.oldest.Variables {
		switch v := m.newest.variables[old.Name]; {
		case old.Value != nil:
			m.compareConstant(&old.Decl)
		case v == nil:
			m.change(&old.Decl).Only = manifest.Oldest
		default:
			m.compareDeclared(&old.Decl, old.Type, v.Type)
		}
		m.change(&old.Decl).Unstable = old.Value == nil && m.Promises.Unstable.Match(old.Name)
	}
}

func (m *merger) compareConstant(d *cdecl.Decl) {
	switch old, v := m.oldest.value(d.Name), m.newest.value(d.Name); {
	case old == nil:
	case !m.newest.declares(d.Name):
		m.change(d).Only = manifest.Oldest
	case v == nil || v.Kind != old.Kind:
		m.change(d).Unsafe = "it becomes another kind of thing"
	case !sameValue(*old, *v):
		m.change(d).Value = v
	}
}

// compareCalls drops a body that changes, so that C computes what the installed headers say.
func (m *merger) compareCalls(d *cdecl.Decl, old, s *cdecl.Signature, oldBody **cdecl.Expr, body *cdecl.Expr) {
	if old != nil && s != nil {
		m.compareDeclared(d, FunctionType(old), FunctionType(s))
	}
	if !sameExpr(*oldBody, body) {
		*oldBody = nil
	}
}

func (m *merger) addNewValues() {
	isNew := func(d *cdecl.Decl) bool {
		if m.oldest.declares(d.Name) {
			return false
		}
		m.change(d).Only = manifest.Newest
		return true
	}
	for _, f := range m.newest.Functions {
		if isNew(&f.Decl) {
			m.Unit.Functions = append(m.Unit.Functions, f)
		}
	}
	for _, v := range m.newest.Variables {
		if isNew(&v.Decl) {
			m.Unit.Variables = append(m.Unit.Variables, v)
		}
	}
	for _, unread := range m.newest.Unread {
		if !slices.ContainsFunc(m.Unit.Unread, func(old *cdecl.Unread) bool { return old.Name == unread.Name }) && isNew(&unread.Decl) {
			m.Unit.Unread = append(m.Unit.Unread, unread)
		}
	}
	for _, macro := range m.newest.Macros {
		if isNew(&macro.Decl) {
			m.Unit.Macros = append(m.Unit.Macros, macro)
		}
	}
}

// relink makes what came from the newest refer to the oldest's declarations.
func (m *merger) relink(signatures []*cdecl.Signature) {
	l := linker{same: map[uintptr]reflect.Value{}, visited: map[visit]bool{}, dissolved: map[*cdecl.Typedef]bool{}}
	for r, old := range m.records {
		link(l, r, old)
	}
	for e, old := range m.enums {
		link(l, e, old)
	}
	for _, td := range m.newest.Typedefs {
		link(l, td, m.oldest.typedefs[td.Name])
		l.dissolved[td] = m.oldest.typedefs[td.Name] == nil && m.Of(&td.Decl).Only == ""
	}
	for _, f := range m.newest.Functions {
		link(l, f, m.oldest.functions[f.Name])
	}
	for _, v := range m.newest.Variables {
		link(l, v, m.oldest.variables[v.Name])
	}
	for _, file := range m.newest.Files {
		if i := slices.IndexFunc(m.Unit.Files, func(old *cdecl.File) bool { return old.Name == file.Name }); i >= 0 {
			link(l, file, m.Unit.Files[i])
		} else {
			m.Unit.Files = append(m.Unit.Files, file)
		}
	}
	l.walk(reflect.ValueOf(m.Unit))
	l.walk(reflect.ValueOf(signatures))
	for _, change := range m.changes {
		l.walk(reflect.ValueOf(change))
	}
}
