package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/layout"
	"github.com/ucxgen/ucxgen/manifest"
)

// applyTypeRules applies the handle, enum, status and record rules. Those that
// make types come first, so that any rule can name those types.
func (l *lowering) applyTypeRules() {
	handles := l.typeIndex("pointer typedef or record", classHandle, classCallback)
	for _, rule := range l.Config.Handles {
		matched := handles.match(l, &rule.Origin, "match", rule.Match)
		if rule.Name != "" {
			matched = append(matched, l.addRuleType(&rule.Origin, rule.Name, manifest.Typedef, classHandle))
		}
		for _, d := range matched {
			d.Rules = append(d.Rules, "handle")
			d.note(rule.Doc)
		}
	}
	enums := l.typeIndex("enum or integer typedef", classEnum, classDefined)
	constants := newIndex("constant", l.constants, func(c *constant) bool { return c.value.Kind == cdecl.ValueInt && c.Skipped == "" })
	for _, rule := range l.Config.Enums {
		l.applyEnumRule(rule, enums, constants)
	}
	for _, rule := range l.Config.Statuses {
		l.applyStatusRule(rule, constants)
	}
	records := l.typeIndex("struct or union", classRecord)
	for _, rule := range l.Config.Records {
		l.applyRecordRule(rule, records.match(l, &rule.Origin, "match", rule.Match))
	}
}

func (l *lowering) typeIndex(what string, classes ...class) index[*typeDecl] {
	return newIndex(what, l.types, func(d *typeDecl) bool { return d.imported == nil && slices.Contains(classes, d.class) })
}

// addRuleType makes a type that C does not have. It poses as a typedef.
func (l *lowering) addRuleType(origin *config.Origin, name string, kind manifest.Kind, class class) *typeDecl {
	td := &cdecl.Typedef{Decl: cdecl.Decl{Name: name}, Type: cInteger(gobind.WordSize, false)}
	d := l.addType(newEntry(kind, nameType, name, nil), class, typedefType(td))
	d.Unnamed, d.given, d.givenAt = true, name, ruleKey{origin, "name"}
	l.byTypedef[td], l.byName[name] = d, d.ctype
	return d
}

func (l *lowering) applyEnumRule(rule *config.Enum, enums index[*typeDecl], constants index[*constant]) {
	matched := enums.match(l, &rule.Origin, "match", rule.Match)
	joining := constants.match(l, &rule.Origin, "constants", rule.Constants)
	if rule.Name != "" && len(joining) > 0 {
		// A later rule may add to the type that an earlier one made.
		if t := l.byName[rule.Name]; t != nil && l.declOf(t) != nil && l.declOf(t).source == nil {
			matched = append(matched, l.declOf(t))
		} else {
			matched = append(matched, l.addRuleType(&rule.Origin, rule.Name, manifest.Enum, classEnum))
		}
	}
	for _, d := range matched {
		if d.ctype.Integer() == nil || d.class == classHandle {
			l.complain(ruleKey{&rule.Origin, "match"}, "%s is not an integer type", d.C)
			continue
		}
		d.class = classEnum
		d.note(rule.Doc)
		if rule.Flags != nil {
			d.flags = rule.Flags
			d.Rules = append(d.Rules, "flags")
		}
		for _, c := range joining {
			if earlier := c.enum; earlier != nil && earlier.source == nil && earlier != d {
				earlier.constants = slices.DeleteFunc(earlier.constants, func(other *constant) bool { return other == c })
				c.enum, c.Rules = nil, nil
			}
			if c.enum == nil {
				c.enum, d.constants = d, append(d.constants, c)
				c.Rules = append(c.Rules, "member of "+d.C)
			} else if c.enum != d && slices.Contains(rule.Constants, c.C) {
				l.complain(ruleKey{&rule.Origin, "constants." + c.C}, "%s already belongs to %s", c.C, c.enum.C)
			}
		}
	}
}

func (l *lowering) applyStatusRule(rule *config.Status, constants index[*constant]) {
	at := ruleKey{&rule.Origin, "type"}
	t := l.ruleType(at, rule.Type).ctype
	if t == nil {
		return
	}
	d := l.declOf(t)
	if d == nil || t.Integer() == nil || d.class == classHandle {
		l.complain(at, "%s is not an enum or integer typedef of this library", rule.Type)
		return
	}
	if rule.Pointer != "" {
		at := ruleKey{&rule.Origin, "pointer"}
		if p := l.ruleType(at, rule.Pointer).ctype; p != nil && p.Kind == cdecl.KindTypedef && p.Underlying().Kind == cdecl.KindPointer {
			l.statusPointers[p.Typedef] = d
		} else if p != nil {
			l.complain(at, "%s is not a pointer typedef", rule.Pointer)
		}
	}
	if d.imported != nil {
		return
	}
	d.class, d.status = classEnum, &status{pending: constants.match(l, &rule.Origin, "pending", rule.Pending)}
	d.Rules = append(d.Rules, "status")
	if rule.OK != "" {
		for _, c := range constants.match(l, &rule.Origin, "ok", config.Patterns{rule.OK}) {
			d.status.ok = c
		}
	}
	for _, c := range append([]*constant{d.status.ok}, d.status.pending...) {
		if c != nil && c.enum == nil {
			c.enum, d.constants = d, append(d.constants, c)
		} else if c != nil && c.enum != d {
			l.complain(at, "%s belongs to %s, not to %s", c.C, c.enum.C, d.C)
			d.status = &status{}
		}
	}
}

func (l *lowering) applyRecordRule(rule *config.Record, matched []*typeDecl) {
	if len(matched) == 0 {
		return
	}
	key := func(name, member string) ruleKey {
		k := ruleKey{&rule.Origin, name + "." + member}
		if member != "*" {
			l.expect(k, "%s: no matching record has a member %q", name, member)
		}
		return k
	}
	retypes, texts := map[string]retype{}, map[string]ruleKey{}
	for _, name := range sortedKeys(rule.Types) {
		retypes[name] = l.ruleType(key("types", name), rule.Types[name])
	}
	for _, name := range rule.Strings {
		texts[name] = key("strings", name)
	}
	masks := l.resolveMasks(rule, retypes)
	for _, d := range matched {
		d.Opaque = d.Opaque || rule.Opaque
		d.note(rule.Doc)
		if d.retypes == nil {
			d.retypes, d.texts = map[string]retype{}, map[string]ruleKey{}
		}
		for _, m := range flatten(d.ctype.Underlying().Record) {
			if r, ok := retypes[m.Name]; ok {
				d.retypes[m.Name], l.used[r.at] = r, true
			}
			if at, ok := texts[m.Name]; ok {
				d.texts[m.Name], l.used[at] = at, true
			} else if at, ok := texts["*"]; ok && holdsChars(m.Type) {
				d.texts[m.Name] = at
			}
		}
		d.masks = append(d.masks, masks...)
	}
}

// resolveMasks finds the enum of each mask, and adds its member to retypes.
func (l *lowering) resolveMasks(rule *config.Record, retypes map[string]retype) []mask {
	var masks []mask
	for i, m := range rule.Masks {
		at := ruleKey{&rule.Origin, "masks." + strconv.Itoa(i) + ".member"}
		l.expect(at, "masks: no matching record has a member %q", m.Member)
		r := l.ruleType(at, m.Enum)
		retypes[m.Member] = r
		if r.ctype == nil {
			continue
		}
		if enum := l.declOf(r.ctype); enum != nil && enum.home().class == classEnum {
			masks = append(masks, mask{Mask: m, enum: enum.home(), at: at})
		} else {
			l.complain(at, "%s is not an enum", m.Enum)
		}
	}
	return masks
}

// home returns d as the package that binds it knows it.
func (d *typeDecl) home() *typeDecl {
	if d.imported != nil {
		return d.imported
	}
	return d
}

// goTypesInRules are C types that map to the Go types that rules may name.
var goTypesInRules = map[string]*cdecl.Type{
	"void": {Kind: cdecl.KindVoid},
	"bool": {Kind: cdecl.KindBool, Name: "_Bool", Size: 1, Align: 1},
	"int":  wordTypedef("intptr_t", true), "uint": wordTypedef("size_t", false), "uintptr": wordTypedef("uintptr_t", false),
	"int8": cInteger(1, true), "int16": cInteger(2, true), "int32": cInteger(4, true), "int64": cInteger(8, true),
	"uint8": cInteger(1, false), "uint16": cInteger(2, false), "uint32": cInteger(4, false), "uint64": cInteger(8, false),
	"byte": cInteger(1, false),
}

func cInteger(size int64, signed bool) *cdecl.Type {
	return &cdecl.Type{Kind: cdecl.KindInt, Size: size, Align: size, Signed: signed}
}

func wordTypedef(name string, signed bool) *cdecl.Type {
	return typedefType(&cdecl.Typedef{Decl: cdecl.Decl{Name: name, File: &cdecl.File{}}, Type: cInteger(gobind.WordSize, signed)})
}

// ruleType reads a type as a rule writes it.
func (l *lowering) ruleType(at ruleKey, text string) retype {
	name := strings.TrimRight(text, "* ")
	t := goTypesInRules[name]
	if t == nil {
		t = l.byName[name]
	}
	if other := l.importedType(name); t == nil && other != nil && other.source == nil {
		d := l.addRuleType(at.origin, name, other.Kind, other.class)
		d.imported, d.named, d.bound, t = other, other.named, true, d.ctype
	}
	if t == nil {
		l.missing(at, "unknown type %q: name a C typedef or tag, or a type that an enum or handle rule makes", name)
		return retype{at: at}
	}
	for range strings.Count(text, "*") {
		t = layout.Pointer(t)
	}
	return retype{ctype: t, at: at}
}
