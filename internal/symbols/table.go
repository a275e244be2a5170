package symbols

import (
	"maps"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/naming"
	"github.com/ucxgen/ucxgen/manifest"
)

// Table holds the symbols of one package, for one target.
type Table struct {
	Package string
	Unit    *cdecl.Unit

	Types     []*Type
	Constants []*Constant
	Functions []*Function // variables too
	Hidden    []*Symbol   // what no program can name, as when a macro has taken the name, and what the parser could not read

	// These also hold the types of imported packages, which a rule may name.
	byRecord    map[*cdecl.Record]*Type
	byEnum      map[*cdecl.Enum]*Type
	bySignature map[*cdecl.Signature]*Type
	byTypedef   map[*cdecl.Typedef]*Type // a typedef that is not here stands for its type

	byName map[string]*cdecl.Type
}

// Options is the little of a config that decides which names merge.
type Options struct {
	Package string

	// Style tells whether two typedefs would get one Go name, and so can merge.
	Style *naming.Style

	// Handles match the records and pointer typedefs that must be integers in Go,
	// and IntegerPointers names more such pointer typedefs.
	Handles         config.Patterns
	IntegerPointers []string

	// Extra matches functions and variables of other libraries to list too.
	Extra config.Patterns

	Imports []Import
}

// Import is a package whose types another uses.
type Import struct {
	Table *Table
	Bound map[string]*Type // the types that it declares in Go, by each C spelling
}

// builder is a table in the making.
type builder struct {
	*Table
	Options
}

// Build returns the table of a unit. It may change the unit.
func Build(unit *cdecl.Unit, options Options) *Table {
	b := builder{Options: options, Table: &Table{
		Package: options.Package, Unit: unit, byName: map[string]*cdecl.Type{},
		byRecord: map[*cdecl.Record]*Type{}, byEnum: map[*cdecl.Enum]*Type{},
		bySignature: map[*cdecl.Signature]*Type{}, byTypedef: map[*cdecl.Typedef]*Type{},
	}}
	for _, imported := range options.Imports {
		maps.Copy(b.byRecord, imported.Table.byRecord)
		maps.Copy(b.byEnum, imported.Table.byEnum)
		maps.Copy(b.bySignature, imported.Table.bySignature)
		maps.Copy(b.byTypedef, imported.Table.byTypedef)
	}
	b.forgetPrototypeTags()
	b.forgetHiddenNames()
	b.mergeTypes()
	b.mergeValues()
	b.listUnread()
	b.nameUnnamedTypes()
	b.inferSignatures()
	b.addSentinelArguments()
	return b.Table
}

// TypeOf returns the symbol that t is one more name for, or nil. A pointer to a
// function or to a handle's record counts as the callback or the handle.
func (t *Table) TypeOf(c *cdecl.Type) *Type {
	switch c.Kind {
	case cdecl.KindTypedef:
		if found := t.byTypedef[c.Typedef]; found != nil {
			return found
		}
		return t.TypeOf(c.Typedef.Type)
	case cdecl.KindRecord:
		return t.byRecord[c.Record]
	case cdecl.KindEnum:
		return t.byEnum[c.Enum]
	case cdecl.KindFunc:
		return t.bySignature[c.Signature]
	case cdecl.KindPointer:
		u := c.Elem.Underlying()
		if u.Kind == cdecl.KindFunc || u.Kind == cdecl.KindRecord && t.byRecord[u.Record].Class == ClassHandle {
			return t.TypeOf(u)
		}
		return nil
	default:
		return nil
	}
}

// Named returns the type with a typedef name or tag, or nil.
func (t *Table) Named(name string) *cdecl.Type { return t.byName[name] }

// Binds reports whether it falls to this package, and not to one that it
// imports, to declare a type in Go.
func (t *Table) Binds(typ *Type) bool { return typ.Home().Package == t.Package }

// Spell returns how C code after the headers can write a type, or "" if it cannot.
func (t *Table) Spell(c *cdecl.Type) string {
	if spelled := c.String(); !strings.Contains(spelled, cdecl.Unnamed) {
		return spelled
	}
	if typ := t.TypeOf(c); typ != nil && typ.TypeOf != "" {
		return "__typeof__(" + typ.TypeOf + ")"
	}
	return ""
}

// Extension is a copy of a table, to which rules add the types that they make.
type Extension struct{ *Table }

// Extend returns an extension of t, and leaves t as it is.
func (t *Table) Extend() Extension {
	extended := *t
	extended.Types = slices.Clone(t.Types)
	extended.bySignature, extended.byTypedef = maps.Clone(t.bySignature), maps.Clone(t.byTypedef)
	extended.byName = maps.Clone(t.byName)
	return Extension{&extended}
}

// AddType adds a handle or an enum that C does not have. It poses as a typedef of storage.
func (e Extension) AddType(name string, class Class, storage *cdecl.Type) *Type {
	kind := manifest.Typedef
	if class == ClassEnum {
		kind = manifest.Enum
	}
	td := &cdecl.Typedef{Decl: cdecl.Decl{Name: name}, Type: storage}
	made := e.addType(newSymbol(kind, name, nil), class, TypedefType(td))
	made.Unnamed = true
	e.byTypedef[td], e.byName[name] = made, made.CType
	return made
}

// AddSignature adds the unnamed types within the signature that a rule gives to f.
func (e Extension) AddSignature(f *Symbol, signature *cdecl.Signature) {
	e.visitSignature(signature, site{parent: f, source: f.Source})
}

func (t *Table) addType(s Symbol, class Class, c *cdecl.Type) *Type {
	added := &Type{Symbol: s, Package: t.Package, Class: class, CType: c}
	t.Types = append(t.Types, added)
	return added
}

// declare is TypeOf, except that it adds a function type that is not yet listed.
func (t *Table) declare(c *cdecl.Type) *Type {
	if found := t.TypeOf(c); found != nil {
		return found
	}
	u := c.Underlying()
	if u.Kind == cdecl.KindPointer {
		u = u.Elem.Underlying()
	}
	if u.Kind != cdecl.KindFunc {
		return nil
	}
	t.bySignature[u.Signature] = t.addType(Symbol{Kind: manifest.Typedef}, ClassCallback, u)
	return t.bySignature[u.Signature]
}

// TypedefType returns the type that td names.
func TypedefType(td *cdecl.Typedef) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindTypedef, Typedef: td}
}
