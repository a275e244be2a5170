package lower

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/naming"
)

// nameKind orders the claims to a name: the first kind here keeps it.
type nameKind uint8

const (
	nameStruct nameKind = iota
	nameType
	nameEnum
	nameFunction
	nameVariable
	nameConstant
	namePointer
	nameKinds
)

// kindSuffixes tell apart things of different kinds that want one name.
var kindSuffixes = [nameKinds]string{"Struct", "Type", "Enum", "Func", "Var", "Const", "Ptr"}

// nameEverything gives every Go name, once. Names that stand for a C identifier
// come first, so that a name that we invent never displaces one.
func (l *lowering) nameEverything() {
	l.applyRenames()
	scope := naming.NewScope(l.reservedNames()...)
	unnamed := map[*entry]bool{}
	for _, d := range l.types {
		unnamed[&d.entry] = d.parent != nil
	}
	var entries []*entry
	var claims []*naming.Claim
	for _, e := range l.entries() {
		switch {
		case !e.bound:
		case e.given != "":
			if e.Go = scope.Take(e.given); e.Go != e.given {
				l.complain(e.givenAt, "%s cannot be called %s: the name is taken", e.C, e.given)
			}
		case !unnamed[e]:
			claim := &naming.Claim{Want: l.wantedName(e), C: e.stem, Rank: int(e.kind), Suffix: kindSuffixes[e.kind]}
			if !e.own() {
				claim.Rank += int(nameKinds)
			}
			entries, claims = append(entries, e), append(claims, claim)
		}
	}
	scope.Settle(claims)
	for i, e := range entries {
		if e.Go = claims[i].Name; e.Go != claims[i].Want {
			e.Rules = append(e.Rules, "the name "+claims[i].Want+" is taken")
		}
	}

	bound := l.sortedTypes()
	// A parent's path is a prefix of its children's, so it sorts before them.
	slices.SortFunc(bound, func(a, b *typeDecl) int { return cmp.Compare(a.C, b.C) })
	for _, d := range bound {
		if d.Go == "" {
			d.Go = scope.Take(l.nameAfterParent(d))
		}
		d.named.Name = d.Go
	}
	for _, d := range bound {
		l.nameWithin(d, scope)
	}
	for _, c := range l.constants {
		if c.bound {
			c.out.Name = c.Go
		}
	}
	for _, f := range l.functions {
		if f.bound {
			f.out.Name = f.Go
			l.nameParams(f.out, f.shape)
		}
	}
}

func (l *lowering) wantedName(e *entry) string {
	if e.kind == nameFunction || e.kind == nameVariable || e.kind == nameConstant {
		return l.style.Value(e.stem)
	}
	return l.style.Type(e.stem)
}

// reservedNames are those that the support code declares.
func (l *lowering) reservedNames() []string {
	names := []string{"C"}
	if l.loads() {
		names = append(names, "Available", "ErrUnavailable")
	}
	if l.pkg.CallbackSlots > 0 {
		names = append(names, "OnCallbackPanic")
	}
	for _, d := range l.types {
		if d.bound && d.imported == nil && d.status != nil && len(d.status.pending) > 0 {
			l.pkg.Failed = "Failed"
			return append(names, l.pkg.Failed)
		}
	}
	return names
}

func (l *lowering) applyRenames() {
	for _, key := range sortedKeys(l.Config.Rename) {
		l.expect(l.renameKey(key), "rename: %q matches no declaration or member", key)
	}
	// An identifier may be a tag as well as something else, which then has first call on it.
	ordinary := map[string]bool{}
	entries := l.entries()
	for _, e := range entries {
		ordinary[e.C] = true
	}
	for _, e := range entries {
		for _, spelling := range e.spellings {
			if strings.Contains(spelling, ".") {
				spelling = "type " + spelling
			}
			if name, ok := l.Config.Rename[spelling]; ok && !e.Variant && (spelling == e.C || !ordinary[spelling]) {
				e.given, e.givenAt = name, l.renameKey(spelling)
				e.Rules = append(e.Rules, "renamed")
				l.used[e.givenAt] = true
			}
		}
	}
}

func (l *lowering) renameKey(c string) ruleKey { return ruleKey{&l.Config.Origin, "rename." + c} }

// memberName returns the name that a member of parent wants, and the rule that gave it.
func (l *lowering) memberName(parent *entry, c string) (string, *ruleKey) {
	for _, spelling := range parent.spellings {
		if name, ok := l.Config.Rename[spelling+"."+c]; ok {
			at := l.renameKey(spelling + "." + c)
			return name, &at
		}
	}
	return l.style.Member(c), nil
}

func (l *lowering) nameAfterParent(d *typeDecl) string {
	name := cmp.Or(d.parent.Go, l.wantedName(d.parent))
	for _, step := range d.parentPath {
		word, _ := l.memberName(d.parent, step)
		name += word
	}
	switch {
	case d.class == classCallback && !strings.HasSuffix(name, "Func"):
		return name + "Func"
	case len(d.parentPath) == 0:
		return name + kindSuffixes[d.kind]
	}
	return name
}

func (l *lowering) nameWithin(d *typeDecl, scope naming.Scope) {
	if d.named.New != nil {
		d.named.New.Name = scope.Take("New" + d.Go)
	}
	if callback := d.named.Callback; callback != nil {
		callback.New.Name = scope.Take("New" + d.Go)
		l.nameParams(callback.New, d.shape)
		l.nameParams(callback.Call, d.shape)
	}
	if d.class == classRecord {
		l.nameMembers(d)
	}
}

// vetMethods have a signature that go vet insists on, and that no getter has.
var vetMethods = strings.Fields(`GobDecode GobEncode MarshalJSON MarshalXML UnmarshalJSON UnmarshalXML
	ReadByte ReadRune UnreadByte UnreadRune WriteByte`)

func (l *lowering) nameMembers(d *typeDecl) {
	scope := naming.NewScope("String")
	claims := make([]*naming.Claim, len(d.members))
	for i, m := range d.members {
		name, rule := l.memberName(&d.entry, m.Name)
		claims[i] = &naming.Claim{Want: name, C: m.Name, Suffix: "Field"}
		if rule != nil {
			claims[i].Rank, l.used[*rule] = -1, true
		} else if m.place.Field == nil && slices.Contains(vetMethods, name) {
			claims[i].Want += "Field"
		}
	}
	scope.Settle(claims)
	for i, m := range d.members {
		if _, rule := l.memberName(&d.entry, m.Name); rule != nil && claims[i].Name != claims[i].Want {
			l.complain(*rule, "%s.%s cannot be called %s: the name is taken", d.C, m.Name, claims[i].Want)
		}
		if m.goName = claims[i].Name; m.place.Field != nil {
			m.place.Field.Name = m.goName
		}
	}
	members := slices.Clone(d.members)
	slices.SortFunc(members, func(a, b *member) int { return cmp.Compare(a.goName, b.goName) })
	for _, m := range members {
		for _, a := range m.methods {
			name := m.goName
			for _, step := range a.path {
				name += l.style.Member(step)
			}
			switch a.Operation {
			case gobind.Get, gobind.GetPointer:
				a.Name = name
			case gobind.GetString:
				a.Name = scope.Take(name + "String")
			case gobind.Set:
				a.Name = scope.Take("Set" + name)
			case gobind.SetString:
				a.Name = scope.Take("Set" + name + "String")
			}
		}
	}
}

// stubNames are the packages and locals that the body of a stub uses.
var stubNames = []string{"C", "unsafe", "runtime", "err", "ret", "callee"}

func (l *lowering) nameParams(f *gobind.Func, s *shape) {
	scope := naming.NewScope(stubNames...)
	for _, imported := range l.Imports {
		scope[imported.Package.Name] = true
	}
	for i, arg := range f.Args {
		c := paramName(s.signature.Params[i], i)
		if arg.Out {
			c = strings.TrimSuffix(c, "_p") // it is the value now, not a pointer to it
		}
		name := cmp.Or(s.params[i].name, l.style.Param(c), "arg")
		if scope[name] || types.Universe.Lookup(name) != nil || strings.HasPrefix(name, "ucxgen") {
			name += "Arg"
		}
		arg.Name = scope.Take(name)
	}
	if f.Result != nil && s != nil {
		f.Result.Name = scope.Take(l.style.Param(cmp.Or(s.result.name, "result")))
	}
}
