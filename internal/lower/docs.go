package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/doxygen"
)

// writeDocs writes every doc comment.
func (l *lowering) writeDocs() {
	l.gatherLinks()
	headers := make([]string, len(l.Build.Includes))
	for i, include := range l.Build.Includes {
		headers[i] = include[1+strings.LastIndexAny(include[:len(include)-1], `<"/`) : len(include)-1]
	}
	l.pkg.Doc = l.prose("Package " + l.pkg.Name + " binds " + strings.TrimSuffix(cmp.Or(l.Config.Summary, strings.Join(headers, ", ")), ".") + ".")
	for _, d := range l.types {
		if d.bound && d.imported == nil {
			l.documentType(d)
		}
	}
	for _, c := range l.constants {
		if c.bound {
			c.out.Doc = l.shortDoc(&c.entry, c.source)
		}
	}
	for _, f := range l.functions {
		if f.bound {
			l.documentFunction(f)
		}
	}
}

func (l *lowering) gatherLinks() {
	link := func(e *entry, suffix, name string) {
		for _, spelling := range e.spellings {
			if _, taken := l.out.links[spelling+suffix]; !e.Variant && (!taken || spelling == e.C) {
				l.out.links[spelling+suffix] = name
			}
		}
	}
	for _, e := range l.entries() {
		if e.bound {
			link(e, "", e.Go)
		}
	}
	for _, d := range l.types {
		for _, m := range d.members {
			link(&d.entry, "."+m.Name, d.Go+"."+m.goName)
		}
	}
}

func (l *lowering) link(c string) string {
	c = strings.ReplaceAll(c, "::", ".")
	if name := l.out.links[c]; name != "" {
		return name
	}
	for _, imported := range l.Imports {
		if name := imported.links[c]; name != "" {
			return imported.Package.Name + "." + name
		}
	}
	return ""
}

// prose returns one of our own paragraphs, or a rule's, as lines of a comment.
func (l *lowering) prose(text string) gobind.Doc {
	const width = 80
	var doc gobind.Doc
	line := ""
	for word := range strings.FieldsFuncSeq(plainText(text), unicode.IsSpace) {
		// A line must not start with what Go reads as a directive, a list or a heading.
		if line != "" && len(line)+len(word) >= width && unicode.IsLetter(rune(word[0])) {
			doc, line = append(doc, line), ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	if line == "" {
		return nil
	}
	// Without a full stop, a short paragraph would be a heading; after a URL, one would be part of it.
	if lastWord := line[strings.LastIndex(line, " ")+1:]; !strings.Contains(lastWord, "://") && !strings.ContainsAny(line[len(line)-1:], ".:!?") {
		line += "."
	}
	doc = append(doc, line)
	if first := doc[0]; strings.HasPrefix(first, "+") || strings.HasPrefix(first, "[") && strings.Contains(first, "]: ") || strings.HasPrefix(first, "Code generated") {
		doc[0] = "Note: " + first
	}
	return doc
}

// plainText returns s with nothing that could end a comment or spoil a source file.
func plainText(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, strings.NewReplacer("''", `"`, "``", `"`).Replace(s))
}

func joinDocs(parts ...gobind.Doc) gobind.Doc {
	var doc gobind.Doc
	for _, part := range parts {
		if len(doc) > 0 && len(part) > 0 {
			doc = append(doc, "")
		}
		doc = append(doc, part...)
	}
	return doc
}

// headerDoc returns the header's comment, and the paragraph that deprecates the declaration.
func (l *lowering) headerDoc(source *cdecl.Decl, param func(string) string) (text, deprecation gobind.Doc) {
	if source == nil {
		return nil, nil
	}
	var converted doxygen.Doc
	full := l.Config.Docs != config.DocsNames
	if full && source.Comment != "" || strings.Contains(source.Comment, "deprecated") {
		converted = doxygen.Convert(source.Comment, doxygen.Options{Link: l.link, Param: param})
	}
	reason := ""
	if full {
		text, reason = converted.Lines, cmp.Or(source.Deprecation, converted.Deprecation)
	}
	if source.Deprecated || converted.Deprecated {
		deprecation = gobind.Doc{"Deprecated: " + cmp.Or(strings.Join(strings.Fields(plainText(reason)), " "), "the C library deprecates it.")}
	}
	return text, deprecation
}

// shortDoc documents a constant or a field, whose C name stands beside it.
func (l *lowering) shortDoc(e *entry, source *cdecl.Decl) gobind.Doc {
	text, deprecation := l.headerDoc(source, nil)
	e.Deprecated = deprecation != nil
	return joinDocs(text, deprecation)
}

// fullDoc documents a type or a function: what it is, the header's comment, our
// notes and its C declaration.
func (l *lowering) fullDoc(e *entry, summary, declaration string, param func(string) string) gobind.Doc {
	text, deprecation := l.headerDoc(e.source, param)
	e.Deprecated = deprecation != nil
	var notes, origin gobind.Doc
	for _, note := range e.notes {
		notes = joinDocs(notes, l.prose(note))
	}
	if e.source != nil {
		where := " in " + e.source.File.Name
		if declaration != "" {
			origin = append(l.prose("Declared"+where+" as:"), "", "\t"+strings.TrimSpace(plainText(declaration)))
		} else {
			summary += ", declared" + where
		}
	}
	return joinDocs(l.prose(e.Go+" "+summary+"."), text, notes, origin, deprecation)
}

func (l *lowering) documentType(d *typeDecl) {
	summary, declaration := "is C's "+d.C, ""
	switch {
	case d.source == nil && d.class == classHandle:
		summary = "is an address in C"
	case d.source == nil:
		summary = "is a set of C constants"
	case d.class == classCallback:
		summary, declaration = "is the C function pointer "+d.C, d.signature().Declare("(*)")
	case d.class == classHandle && d.ctype.Underlying().Kind != cdecl.KindPointer:
		summary = "is a pointer to " + d.C
	case d.Unnamed:
		summary = "is the type of " + d.C
	case d.class == classDefined || d.class == classAlias:
		declaration = "typedef " + d.ctype.Typedef.Type.Declare(d.C)
	}
	if d.Flags {
		d.note("It is a set of flags, which combine with | and &^.")
	}
	if slices.ContainsFunc(d.members, func(m *member) bool { return m.place.Field == nil && m.place.Type.HasPointers() }) {
		d.note("The collector may not see a Go pointer that a setter stores here: pin it.")
	}
	if c := d.named.New; c != nil {
		c.Doc = l.constructorDoc(d)
	}
	var param func(string) string
	if c := d.named.Callback; c != nil {
		param = paramNames(c.New, d.shape)
		c.Call.Doc = l.prose("Call calls the function that callee points to.")
		c.New.Doc = l.prose(c.New.Name + " returns a C function that calls fn, from any thread, until [" + d.Go + ".Free].")
	}
	d.named.Doc = l.fullDoc(&d.entry, summary, declaration, param)
	for _, m := range d.members {
		l.documentMember(m)
	}
}

func (l *lowering) constructorDoc(d *typeDecl) gobind.Doc {
	c := d.named.New
	text := c.Name + " returns a zero " + d.Go
	if c.Array != nil {
		text += " with room for n elements in its flexible array"
	}
	if c.Align > d.named.Type().Align() {
		alignment := strconv.FormatInt(c.Align, 10) + "-byte aligned"
		text += ", " + alignment + " as C requires"
		d.note("C needs it " + alignment + ", which only [" + c.Name + "] guarantees.")
	}
	return l.prose(text + ".")
}

func (l *lowering) documentMember(m *member) {
	doc := l.shortDoc(&entry{}, &m.Decl)
	if m.place.Field != nil {
		m.place.Field.Doc, doc = doc, nil
	}
	for _, a := range m.methods {
		c := strings.Join(append([]string{m.Name}, a.path...), ".")
		var text string
		switch a.Operation {
		case gobind.Get:
			if text = "returns " + c; a.Place.Access == gobind.AccessFlexible {
				text = "returns the first n elements of " + c + ", which must exist"
			}
		case gobind.GetPointer:
			text = "returns a pointer to " + c + " within r"
		case gobind.GetString:
			text = "returns " + c + " as a string"
		case gobind.Set:
			text = "sets " + c
		case gobind.SetString:
			text = "points " + c + " to a copy of v that pinner pins"
		}
		for _, mark := range a.Marks {
			text += ", and sets " + mark.Bit.CName + " in the mask"
		}
		a.Doc = l.prose(a.Name + " " + text + ".")
		if a.Operation == gobind.Get || a.Operation == gobind.GetPointer {
			a.Doc = joinDocs(a.Doc, doc)
		}
	}
}

func (l *lowering) documentFunction(f *function) {
	if f.variable != nil {
		f.out.Doc = l.fullDoc(&f.entry, "returns the address of "+f.C, f.variable.Type.Declare(f.C), nil)
		return
	}
	for i, arg := range f.out.Args {
		if until := f.shape.params[i].keeps; until != "" {
			f.note("C keeps " + arg.Name + " " + strings.TrimSuffix(until, ".") + ". Go memory must stay pinned, with a runtime.Pinner, for that long.")
		}
	}
	for _, result := range f.out.Results() {
		if result.Role == gobind.RoleSlice {
			f.note("The slice that it returns is a view of C's memory.")
			break
		}
	}
	summary := "calls " + f.C
	if f.macro != nil && !f.macro.FunctionLike {
		summary = "returns the value of " + f.C
	} else if f.out.Body != nil {
		summary = "computes " + f.C + " without calling C"
	}
	f.out.Doc = l.fullDoc(&f.entry, summary, f.signature.Declare(f.C), paramNames(f.out, f.shape))
}

func paramNames(f *gobind.Func, s *shape) func(string) string {
	return func(c string) string {
		if i := slices.IndexFunc(s.signature.Params, func(p *cdecl.Param) bool { return p.Name == c }); i >= 0 {
			return f.Args[i].Name
		}
		return ""
	}
}
