package symbols

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/manifest"
)

// mergeTypes gathers each tag and its typedefs into one Type.
func (b builder) mergeTypes() {
	for _, r := range b.Unit.Records {
		class := ClassRecord
		if !r.Complete {
			class = ClassHandle
		}
		b.byRecord[r] = b.addTag(manifest.Record, class, &r.Decl, &cdecl.Type{Kind: cdecl.KindRecord, Record: r})
	}
	for _, e := range b.Unit.Enums {
		b.byEnum[e] = b.addTag(manifest.Enum, ClassEnum, &e.Decl, &cdecl.Type{Kind: cdecl.KindEnum, Enum: e})
		if e.Int == nil {
			b.byEnum[e].Unusable = "is declared but never defined"
		}
	}
	b.makeHandlesOfRecords()
	holdsIntegers := b.integerPointers()
	for _, td := range b.Unit.Typedefs {
		b.byName[td.Name] = TypedefType(td)
		b.mergeTypedef(td, holdsIntegers[td])
	}
	for _, t := range slices.Clone(b.Types) {
		b.chooseSpelling(t)
	}
}

func (b builder) addTag(kind manifest.Kind, class Class, source *cdecl.Decl, c *cdecl.Type) *Type {
	if source.Name == "" {
		return b.addType(Symbol{Kind: kind, Source: source}, class, c)
	}
	t := b.addType(newSymbol(kind, c.String(), source), class, c)
	t.Stem, t.Spellings = source.Name, []string{t.C, source.Name}
	b.byName[source.Name], b.byName[t.C] = c, c
	return t
}

func (b builder) addTypedef(td *cdecl.Typedef, class Class) *Type {
	t := b.addType(newSymbol(manifest.Typedef, td.Name, &td.Decl), class, TypedefType(td))
	t.PointerTypedef = td.Type.Underlying().Kind == cdecl.KindPointer
	return t
}

// makeHandlesOfRecords follows the handle rules, and those of imported packages.
func (b builder) makeHandlesOfRecords() {
	for _, r := range b.Unit.Records {
		other := b.importedType(r.Spelling())
		if other != nil && other.Class == ClassHandle && other.CType.IsComplete() ||
			r.Name != "" && (b.Handles.Match(r.Name) || b.Handles.Match(r.Spelling())) {
			b.byRecord[r].Class = ClassHandle
		}
	}
	for _, td := range b.Unit.Typedefs {
		if u := td.Type.Underlying(); u.Kind == cdecl.KindRecord && b.Handles.Match(td.Name) {
			b.byRecord[u.Record].Class = ClassHandle
		}
	}
}

// integerPointers returns the typedefs that must be handles if they are pointers:
// by rule, or because a constant such as ((stream_t)1) puts an integer in one.
func (b builder) integerPointers() map[*cdecl.Typedef]bool {
	found := map[*cdecl.Typedef]bool{}
	for _, m := range b.Unit.Macros {
		if v := m.Value; v != nil && v.Kind == cdecl.ValueInt && v.Type.Kind == cdecl.KindTypedef && v.Int.Sign() != 0 {
			found[v.Type.Typedef] = true
		}
	}
	for _, td := range b.Unit.Typedefs {
		if b.Handles.Match(td.Name) || slices.Contains(b.IntegerPointers, td.Name) {
			found[td] = true
		}
	}
	return found
}

func (b builder) mergeTypedef(td *cdecl.Typedef, holdsIntegers bool) {
	u := td.Type.Underlying()
	t := b.declare(td.Type)
	realigned := td.Align != 0 && td.Align != td.Type.Alignof()
	switch {
	case t != nil && (!realigned || t.C == "" && len(t.Typedefs) == 0):
	case u.Kind == cdecl.KindPointer && holdsIntegers:
		t = b.addTypedef(td, ClassHandle)
	case !td.File.Own && b.importedType(td.Name) == nil:
		return
	case u.Kind == cdecl.KindVoid:
		b.addTypedef(td, ClassAlias).Unusable = "names void; a pointer to it is an unsafe.Pointer"
		return
	case u.Kind == cdecl.KindArray && u.Len < 0:
		b.addTypedef(td, ClassAlias).Unusable = "is an array of no fixed length"
		return
	case u.Kind == cdecl.KindVaList:
		b.addTypedef(td, ClassAlias).Unusable = "is a va_list, which only C can make"
		return
	case t != nil || u.Kind == cdecl.KindPointer || onlySpellsInteger(td):
		b.addAlias(td, t)
		return
	default:
		t = b.addTypedef(td, ClassDefined)
	}
	t.Typedefs = append(t.Typedefs, td)
	b.byTypedef[td] = t
}

// addAlias adds td as a second name for same, or for a type that has no symbol.
func (b builder) addAlias(td *cdecl.Typedef, same *Type) {
	alias := b.addTypedef(td, ClassAlias)
	if same != nil {
		alias.Unusable = same.Unusable
	}
}

// onlySpellsInteger reports whether td is a library's own way to say uint64_t or
// the like, which means no more than the integer does.
func onlySpellsInteger(td *cdecl.Typedef) bool {
	u := td.Type.Underlying()
	if u.Kind != cdecl.KindInt {
		return false
	}
	return strings.HasSuffix(strings.ToLower(strings.TrimSuffix(td.Name, "_t")), gobind.Integer(u.Size, u.Signed).Name)
}

// chooseSpelling picks the name that t goes by. Its other typedefs merge into
// it, or become aliases if Go would call them something else.
func (b builder) chooseSpelling(t *Type) {
	tag := t.C
	main := b.mainTypedef(t)
	if main != nil {
		t.C, t.Stem, t.CType = main.Name, main.Name, TypedefType(main)
		if t.Source == nil || t.Source.Comment == "" && main.File.Own == t.Source.File.Own {
			t.Source = &main.Decl
		}
		if tag != "" && tag != t.C {
			t.Also = append(t.Also, tag)
		}
	}
	for _, td := range t.Typedefs {
		t.Spellings = append(t.Spellings, td.Name)
	}
	for _, spelling := range t.Spellings {
		// A tag and a typedef may share an identifier and mean different types.
		if other := b.importedType(spelling); other != nil && sameType(other.CType, t.CType) && other.Kind == t.Kind {
			t.Imported = other
		}
	}
	name := b.Style.Type(t.Stem)
	for _, td := range t.Typedefs {
		switch {
		case td == main || !td.File.Own:
		case t.Imported != nil && slices.Contains(t.Imported.Spellings, td.Name):
		case t.Imported == nil && (b.Style.Type(td.Name) == name || unversioned(td.Name) == t.C):
			t.Also = append(t.Also, td.Name)
		default:
			b.addAlias(td, t)
		}
	}
}

// mainTypedef returns the typedef that programs know t by, or nil for its tag.
func (b builder) mainTypedef(t *Type) *cdecl.Typedef {
	var candidates []*cdecl.Typedef
	for _, td := range t.Typedefs {
		namesAnotherTypedef := td.Type.Kind == cdecl.KindTypedef && b.byTypedef[td.Type.Typedef] == t
		if !namesAnotherTypedef && (t.C == "" || td.File.Own == t.Source.File.Own) {
			candidates = append(candidates, td)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	tagName := b.Style.Type(t.Stem)
	main := slices.MinFunc(candidates, func(x, y *cdecl.Typedef) int {
		return cmp.Or(
			preferTrue(x.Name[0] != '_', y.Name[0] != '_'),
			preferTrue(b.Style.Type(x.Name) == tagName, b.Style.Type(y.Name) == tagName),
			preferTrue(x.Type.Kind == cdecl.KindPointer, y.Type.Kind == cdecl.KindPointer),
			cmp.Compare(len(x.Name), len(y.Name)), cmp.Compare(x.Name, y.Name))
	})
	for _, td := range t.Typedefs {
		if td.Name == unversioned(main.Name) {
			return td
		}
	}
	return main
}

func preferTrue(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// unversioned returns "name" for "name_v2", and "" for a name with no version.
func unversioned(c string) string {
	digits := strings.TrimRight(c, "0123456789")
	if stem, ok := strings.CutSuffix(digits, "_v"); ok && digits != c {
		return stem
	}
	return ""
}
