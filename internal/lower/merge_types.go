package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/manifest"
)

// typeTable finds the typeDecl for a C type.
type typeTable struct {
	types       []*typeDecl
	byRecord    map[*cdecl.Record]*typeDecl
	byEnum      map[*cdecl.Enum]*typeDecl
	bySignature map[*cdecl.Signature]*typeDecl
	byTypedef   map[*cdecl.Typedef]*typeDecl // a typedef that is not here stands for its type
	byName      map[string]*cdecl.Type       // as rules name types

	statusPointers map[*cdecl.Typedef]*typeDecl // to the status that they may hold
}

// mergeTypes gathers each tag and its typedefs into one typeDecl.
func (l *lowering) mergeTypes() {
	l.typeTable = typeTable{
		byRecord: map[*cdecl.Record]*typeDecl{}, byEnum: map[*cdecl.Enum]*typeDecl{},
		bySignature: map[*cdecl.Signature]*typeDecl{}, byTypedef: map[*cdecl.Typedef]*typeDecl{},
		byName: map[string]*cdecl.Type{}, statusPointers: map[*cdecl.Typedef]*typeDecl{},
	}
	for _, r := range l.Unit.Records {
		class := classRecord
		if !r.Complete {
			class = classHandle
		}
		l.byRecord[r] = l.addTag(manifest.Record, nameStruct, class, &r.Decl, &cdecl.Type{Kind: cdecl.KindRecord, Record: r})
	}
	for _, e := range l.Unit.Enums {
		d := l.addTag(manifest.Enum, nameEnum, classEnum, &e.Decl, &cdecl.Type{Kind: cdecl.KindEnum, Enum: e})
		if e.Int == nil {
			d.skip("is declared but never defined", "")
		}
		l.byEnum[e] = d
	}
	handles := l.findHandles()
	for _, td := range l.Unit.Typedefs {
		l.byName[td.Name] = typedefType(td)
		l.mergeTypedef(td, handles[td])
	}
	for _, d := range slices.Clone(l.types) {
		l.chooseSpelling(d)
	}
}

func (l *lowering) addType(e entry, class class, ctype *cdecl.Type) *typeDecl {
	d := &typeDecl{entry: e, class: class, ctype: ctype, named: &gobind.Named{Package: l.pkg}}
	l.types = append(l.types, d)
	return d
}

func (l *lowering) addTag(kind manifest.Kind, name nameKind, class class, source *cdecl.Decl, ctype *cdecl.Type) *typeDecl {
	d := l.addType(newEntry(kind, name, ctype.String(), source), class, ctype)
	if source.Name == "" {
		d.C, d.stem, d.spellings = "", "", nil
		return d
	}
	d.stem, d.spellings = source.Name, []string{d.C, source.Name}
	l.byName[source.Name], l.byName[d.C] = ctype, ctype
	return d
}

func (l *lowering) addTypedef(td *cdecl.Typedef, class class) *typeDecl {
	name := nameType
	if td.Type.Underlying().Kind == cdecl.KindPointer {
		name = namePointer
	}
	return l.addType(newEntry(manifest.Typedef, name, td.Name, &td.Decl), class, typedefType(td))
}

func typedefType(td *cdecl.Typedef) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindTypedef, Typedef: td}
}

// findHandles turns the records that rules ask for into handles, and returns the
// pointer typedefs that must be: by rule, or because a constant puts an integer in one.
func (l *lowering) findHandles() map[*cdecl.Typedef]bool {
	handles := map[*cdecl.Typedef]bool{}
	for _, m := range l.Unit.Macros {
		if v := m.Value; v != nil && v.Kind == cdecl.ValueInt && v.Type.Kind == cdecl.KindTypedef && v.Int.Sign() != 0 {
			handles[v.Type.Typedef] = true
		}
	}
	for _, r := range l.Unit.Records {
		if other := l.importedType(r.Spelling()); other != nil && other.class == classHandle && other.ctype.IsComplete() {
			l.byRecord[r].class = classHandle
		}
	}
	for _, rule := range l.Config.Handles {
		for _, r := range l.Unit.Records {
			if r.Name != "" && (rule.Match.Match(r.Name) || rule.Match.Match(r.Spelling())) {
				l.byRecord[r].class = classHandle
			}
		}
		for _, td := range l.Unit.Typedefs {
			if u := td.Type.Underlying(); rule.Match.Match(td.Name) {
				handles[td] = true
				if u.Kind == cdecl.KindRecord {
					l.byRecord[u.Record].class = classHandle
				}
			}
		}
	}
	for _, td := range l.Unit.Typedefs {
		for _, rule := range l.Config.Statuses {
			handles[td] = handles[td] || rule.Pointer == td.Name
		}
	}
	return handles
}

func (l *lowering) mergeTypedef(td *cdecl.Typedef, holdsIntegers bool) {
	u := td.Type.Underlying()
	d := l.declOf(td.Type)
	realigned := td.Align != 0 && td.Align != td.Type.Alignof()
	switch {
	case d != nil && (!realigned || d.C == "" && len(d.typedefs) == 0):
	case u.Kind == cdecl.KindPointer && holdsIntegers:
		d = l.addTypedef(td, classHandle)
	case !td.File.Own && l.importedType(td.Name) == nil:
		return
	case u.Kind == cdecl.KindVoid:
		l.addTypedef(td, classAlias).skip("names void; a pointer to it is an unsafe.Pointer", "")
		return
	case u.Kind == cdecl.KindArray && u.Len < 0:
		l.addTypedef(td, classAlias).skip("is an array of no fixed length", "")
		return
	case u.Kind == cdecl.KindVaList:
		l.addTypedef(td, classAlias).skip("is a va_list, which only C can make", "")
		return
	case d != nil || u.Kind == cdecl.KindPointer || onlySpellsInteger(td):
		l.addTypedef(td, classAlias)
		return
	default:
		d = l.addTypedef(td, classDefined)
	}
	d.typedefs = append(d.typedefs, td)
	l.byTypedef[td] = d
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

// declOf returns the declaration that t is one more name for, if there is one.
func (l *lowering) declOf(t *cdecl.Type) *typeDecl {
	switch t.Kind {
	case cdecl.KindTypedef:
		if d := l.byTypedef[t.Typedef]; d != nil {
			return d
		}
		return l.declOf(t.Typedef.Type)
	case cdecl.KindRecord:
		return l.byRecord[t.Record]
	case cdecl.KindEnum:
		return l.byEnum[t.Enum]
	case cdecl.KindFunc:
		if l.bySignature[t.Signature] == nil {
			e := entry{Decl: manifest.Decl{Kind: manifest.Typedef}, kind: nameType}
			l.bySignature[t.Signature] = l.addType(e, classCallback, t)
		}
		return l.bySignature[t.Signature]
	case cdecl.KindPointer:
		u := t.Elem.Underlying()
		if u.Kind == cdecl.KindFunc || u.Kind == cdecl.KindRecord && l.byRecord[u.Record].class == classHandle {
			return l.declOf(u)
		}
		return nil
	default:
		return nil
	}
}

// chooseSpelling picks the name that d goes by. Its other typedefs merge into
// it, or become aliases if Go would call them something else.
func (l *lowering) chooseSpelling(d *typeDecl) {
	tag := d.C
	main := l.mainTypedef(d)
	if main != nil {
		d.C, d.stem, d.ctype = main.Name, main.Name, typedefType(main)
		if d.source == nil || d.source.Comment == "" && main.File.Own == d.source.File.Own {
			d.source = &main.Decl
		}
		if tag != "" && tag != d.C {
			d.Also = append(d.Also, tag)
		}
	}
	for _, td := range d.typedefs {
		d.spellings = append(d.spellings, td.Name)
	}
	for _, spelling := range d.spellings {
		// A tag and a typedef may share an identifier and mean different types.
		if other := l.importedType(spelling); other != nil && sameType(other.ctype, d.ctype) && other.Kind == d.Kind {
			d.imported, d.named, d.bound = other, other.named, true
		}
	}
	name := l.style.Type(d.stem)
	for _, td := range d.typedefs {
		switch {
		case td == main || !td.File.Own:
		case d.imported != nil && slices.Contains(d.imported.spellings, td.Name):
		case d.imported == nil && (l.style.Type(td.Name) == name || unversioned(td.Name) == d.C):
			d.Also = append(d.Also, td.Name)
		default:
			l.addTypedef(td, classAlias)
		}
	}
}

// sameType reports whether two translation units mean one type by a name that they share.
func sameType(a, b *cdecl.Type) bool {
	a, b = a.Underlying(), b.Underlying()
	if a.Kind != b.Kind {
		// One may go by a pointer typedef, and the other by what that points to.
		return a.Kind == cdecl.KindPointer && sameType(a.Elem, b) || b.Kind == cdecl.KindPointer && sameType(a, b.Elem)
	}
	switch {
	case a.Sizeof() != b.Sizeof() || a.IsComplete() != b.IsComplete():
		return false
	case a.Kind == cdecl.KindRecord:
		return slices.EqualFunc(a.Record.Members, b.Record.Members, func(x, y *cdecl.Member) bool {
			return x.Name == y.Name && x.Offset == y.Offset && x.Bit == y.Bit && x.Width == y.Width && x.Type.String() == y.Type.String()
		})
	case a.Kind == cdecl.KindEnum:
		return slices.EqualFunc(a.Enum.Enumerators, b.Enum.Enumerators, func(x, y *cdecl.Enumerator) bool {
			return x.Name == y.Name && x.Value.Int.Cmp(y.Value.Int) == 0
		})
	case a.Kind == cdecl.KindPointer:
		return sameType(a.Elem, b.Elem) || a.String() == b.String()
	case a.Kind == cdecl.KindFunc:
		return bareSignature(a.Signature) == bareSignature(b.Signature)
	}
	return a.String() == b.String()
}

// mainTypedef returns the typedef that programs know d by, or nil for its tag.
func (l *lowering) mainTypedef(d *typeDecl) *cdecl.Typedef {
	var candidates []*cdecl.Typedef
	for _, td := range d.typedefs {
		secondhand := td.Type.Kind == cdecl.KindTypedef && l.byTypedef[td.Type.Typedef] == d
		if !secondhand && (d.C == "" || td.File.Own == d.source.File.Own) {
			candidates = append(candidates, td)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	tagName := l.style.Type(d.stem)
	main := slices.MinFunc(candidates, func(a, b *cdecl.Typedef) int {
		return cmp.Or(
			preferTrue(a.Name[0] != '_', b.Name[0] != '_'),
			preferTrue(l.style.Type(a.Name) == tagName, l.style.Type(b.Name) == tagName),
			preferTrue(a.Type.Kind == cdecl.KindPointer, b.Type.Kind == cdecl.KindPointer),
			cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	for _, td := range d.typedefs {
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

func (l *lowering) importedType(spelling string) *typeDecl {
	for _, imported := range l.Imports {
		if d := imported.types[spelling]; d != nil {
			return d
		}
	}
	return nil
}
