package property

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/internal/randc"
)

// kind is what a C type is, as far as rules care.
type kind uint8

const (
	integer kind = iota
	integerPointer
	text        // const char *
	chars       // char *, or an array of char
	voidPointer // or a typedef of one
	pointer     // any other
	other
)

// value is a parameter, a result or a member. In a type, name is empty.
type value struct {
	name  string
	cType string // can stand before a name
	kind  kind
}

func (v value) isPointer() bool { return v.kind != integer && v.kind != other }

// declaration is something that a rule can name.
type declaration struct {
	name      string
	values    []value  // the members or the parameters, with the result as "return"
	constants []string // of an enum
	signature string   // one that suits a macro or a variadic function
	maskEnum  string   // of a record with a member "mask"
}

// library is a random header, and what it declares. randc gives it hard layouts
// and expressions; the rest has the shapes that rules are for.
type library struct {
	*dice
	prefix string
	header []string // a declaration each
	source []string // the definitions that a program needs to link

	types                          []value
	enums, integers, records       []declaration
	pointers, callbacks, functions []declaration
	macros, all, inlines           []declaration
	madeEnums, madeHandles         []string // by rules
	importedTypes, stemsUsed       []string
}

// cStems are C names whose Go names may meet each other, or one that ucxgen adds.
var cStems = strings.Fields(`open close item item_t new_item state c string failed available err_unavailable
	on_callback_panic init main type size set_size size_string error free call item_func Item raw0 ret callee fmt`)

var memberStems = strings.Fields(`data size name count flags mode next string set_size name_string type len err ret
	callee unsafe runtime fn r v n result range error read_byte raw0 C ucxgen_checked base`)

func newLibrary(d *dice, prefix string, base *library) *library {
	l := &library{dice: d, prefix: prefix, types: builtinTypes()}
	if base != nil {
		l.types = slices.Clone(base.types)
		l.importedTypes = slices.Concat(names(base.enums), names(base.integers), base.madeEnums, base.madeHandles)
	}
	if d.oneIn(3) {
		l.addRandC()
	}
	declarers := []func(){l.enum, l.integerTypedef, l.macroGroup, l.pointerTypedef, l.callback, l.record, l.function, l.inline}
	for _, declare := range declarers {
		declare()
	}
	declarers = append(declarers, l.record, l.function, l.function, l.alias, l.variable, l.macroFunction, l.forwardEnum)
	for range d.between(3, 9) {
		pick(d, declarers...)()
	}
	return l
}

func builtinTypes() []value {
	var types []value
	for k, spellings := range [...]string{
		integer:        "int,int,unsigned,long,unsigned long,short,unsigned char,char,_Bool",
		integerPointer: "int *,unsigned long *,unsigned char *,const short *,_Bool *",
		text:           "const char *,const char *",
		chars:          "char *,char *",
		voidPointer:    "void *,const void *",
		pointer:        "char **,const char **,void **,double *,int **",
		other:          "double,float,__int128",
	} {
		for spelling := range strings.SplitSeq(spellings, ",") {
			types = append(types, value{cType: spelling, kind: kind(k)})
		}
	}
	return types
}

func (l *library) declare(format string, args ...any) {
	l.header = append(l.header, fmt.Sprintf(format, args...))
}

func (l *library) list(in *[]declaration, d declaration) {
	*in, l.all = append(*in, d), append(l.all, d)
}

func (l *library) newName() string {
	stem := pick(l.dice, cStems...)
	for slices.Contains(l.stemsUsed, strings.ToUpper(stem)) {
		stem += fmt.Sprint(l.below(10))
	}
	l.stemsUsed = append(l.stemsUsed, strings.ToUpper(stem))
	return l.prefix + stem
}

// addType lets later declarations use a type, and pointers to it.
func (l *library) addType(spelling string, k kind) {
	pointerKind := pointer
	if k == integer {
		pointerKind = integerPointer
	}
	l.types = append(l.types, value{cType: spelling, kind: k}, value{cType: spelling, kind: k}, value{cType: spelling + " *", kind: pointerKind})
}

func (l *library) anyInteger() value {
	for {
		if t := pick(l.dice, l.types...); t.kind == integer {
			return t
		}
	}
}

// newValues returns n values with names of their own.
func (l *library) newValues(n int) []value {
	var values []value
	for len(values) < n {
		v := pick(l.dice, l.types...)
		v.name = pick(l.dice, memberStems...)
		if !slices.ContainsFunc(values, func(other value) bool { return other.name == v.name }) {
			values = append(values, v)
		}
	}
	return values
}

var (
	randCRecord = regexp.MustCompile(`(?ms)(\w+_rec\d+) \{$(.*?)^\}`)
	randCMember = regexp.MustCompile(` (m\d+)`)
	randCInline = regexp.MustCompile(`(\w+_fn\d+)\((.*?)\) \{`)
)

func (l *library) addRandC() {
	header := randc.Header(l.prefix + "r_").Example(l.below(1 << 16))
	l.header = append(l.header, header)
	for _, match := range randCRecord.FindAllStringSubmatch(header, -1) {
		d := declaration{name: match[1]}
		for _, member := range randCMember.FindAllStringSubmatch(match[2], -1) {
			d.values = append(d.values, value{name: member[1]})
		}
		if len(d.values) > 0 {
			l.list(&l.records, d)
		}
	}
	for _, match := range randCInline.FindAllStringSubmatch(header, -1) {
		d := declaration{name: match[1], values: []value{{name: "return"}}}
		for i := range strings.Count(match[2], ",") + 1 {
			d.values = append(d.values, value{name: fmt.Sprint("p", i)})
		}
		l.inlines = append(l.inlines, d)
		l.list(&l.functions, d)
	}
}

func (l *library) constantValue(i int, flags bool) string {
	switch {
	case l.oneIn(8):
		return pick(l.dice, "-1", "-5000", "0", "255", "300", "0x80000000", "0x100000000")
	case flags:
		return fmt.Sprint("1 << ", i)
	}
	return fmt.Sprint(i)
}

func (l *library) enum() {
	d, flags := declaration{name: l.newName()}, l.oneIn(2)
	var list []string
	for i := range l.between(1, 4) {
		d.constants = append(d.constants, strings.ToUpper(l.newName())+"_E")
		list = append(list, d.constants[i]+" = "+l.constantValue(i, flags))
		l.all = append(l.all, declaration{name: d.constants[i]})
	}
	body := pick(l.dice, "", "", "", "__attribute__((packed)) ") + "%s{ " + strings.Join(list, ", ") + " }"
	if l.oneIn(2) {
		l.declare("typedef enum "+body+" %s;", "", d.name)
		l.addType(d.name, integer)
	} else {
		l.declare("enum "+body+";", d.name+" ")
		l.addType("enum "+d.name, integer)
	}
	l.list(&l.enums, d)
}

// forwardEnum declares an enum that is never completed, as gcc allows.
func (l *library) forwardEnum() {
	tag := l.newName()
	l.declare("enum %s;", tag)
	for range l.between(0, 2) {
		d := declaration{name: l.newName()}
		l.declare("typedef enum %s %s;", tag, d.name)
		l.list(&l.integers, d)
	}
	l.types = append(l.types, value{cType: "enum " + tag + " *", kind: pointer})
}

func (l *library) integerTypedef() {
	d := declaration{name: l.newName()}
	l.declare("typedef %s %s;", l.anyInteger().cType, d.name)
	l.addType(d.name, integer)
	l.list(&l.integers, d)
}

// alias gives one more name to any type.
func (l *library) alias() {
	d, t := declaration{name: l.newName()}, pick(l.dice, l.types...)
	l.declare("typedef %s %s;", t.cType, d.name)
	l.addType(d.name, t.kind)
	l.list(pick(l.dice, &l.integers, &l.pointers), d)
}

// macroGroup declares constants that an enum rule can gather.
func (l *library) macroGroup() {
	d, flags := declaration{name: strings.ToUpper(l.newName()) + "_M_*"}, l.oneIn(2)
	for i := range l.between(1, 3) {
		name := strings.Replace(d.name, "*", string(rune('A'+i)), 1)
		if l.oneIn(4) {
			l.declare("enum { %s = %s };", name, l.constantValue(i, flags))
		} else {
			l.declare("#define %s (%s(%s))", name, pick(l.dice, "", "", "", "("+l.anyInteger().cType+")"), l.constantValue(i, flags))
		}
		d.constants, l.all = append(d.constants, name), append(l.all, declaration{name: name})
	}
	l.macros = append(l.macros, d)
}

func (l *library) pointerTypedef() {
	d := declaration{name: l.newName()}
	if l.oneIn(2) {
		l.declare("typedef void *%s;", d.name)
		l.addType(d.name, voidPointer)
	} else {
		l.declare("typedef struct %s_s *%[1]s;", d.name)
		l.addType(d.name, pointer)
	}
	l.list(&l.pointers, d)
}

func (l *library) record() {
	d := declaration{name: l.newName(), values: l.newValues(l.between(1, 5))}
	var members, bits []string
	for i, m := range d.values {
		suffix := ""
		switch {
		case m.cType == "char *" && l.oneIn(2):
			m.cType, suffix = "char", "[12]"
		case m.kind == integer && l.oneIn(5):
			suffix = pick(l.dice, " : 1", "[3]", "[2][2]", "[0]")
		case l.oneIn(12):
			m.cType, d.values[i].kind = pick(l.dice, "struct", "union")+" { int inner; char *label; }", other
		case i > 0 && i == len(d.values)-1 && l.oneIn(10):
			suffix = "[0]"
		}
		members = append(members, m.cType+" "+m.name+suffix+";")
		bits = append(bits, fmt.Sprintf("%s_HAS_%s = 1 << %d", strings.ToUpper(d.name), strings.ToUpper(m.name), i))
	}
	if l.oneIn(2) {
		d.maskEnum = d.name + "_field"
		l.declare("enum %s { %s };", d.maskEnum, strings.Join(bits, ", "))
		l.list(&l.enums, declaration{name: d.maskEnum, constants: []string{strings.Fields(bits[0])[0]}})
		members = slices.Insert(members, 0, pick(l.dice, "unsigned long mask;", "int mask;", "unsigned mask : 6;", "enum "+d.maskEnum+" mask;"))
	}
	keyword := pick(l.dice, "struct", "struct", "struct", "union")
	l.declare("%s %s%s { %s };", keyword, pick(l.dice, "", "", "", "__attribute__((packed)) "), d.name, strings.Join(members, " "))
	l.addType(keyword+" "+d.name, other)
	l.list(&l.records, d)
}

// newSignature returns a function's declaration, its result type and its parameter list.
func (l *library) newSignature() (d declaration, result, params string) {
	d = declaration{name: l.newName(), values: l.newValues(l.between(0, 4))}
	var list []string
	for _, p := range d.values {
		list = append(list, p.cType+" "+p.name)
	}
	if len(list) == 0 {
		list = []string{"void"}
	}
	r := pick(l.dice, value{cType: "void", kind: other}, l.anyInteger(), l.anyInteger(), pick(l.dice, l.types...), pick(l.dice, l.types...))
	d.values = append(d.values, value{"return", r.cType, r.kind})
	return d, r.cType, strings.Join(list, ", ")
}

func (l *library) callback() {
	d, result, params := l.newSignature()
	l.declare("typedef %s (*%s)(%s);", result, d.name, params)
	l.addType(d.name, pointer)
	l.list(&l.callbacks, d)
}

func (l *library) function() {
	d, result, params := l.newSignature()
	const body = " { __builtin_abort(); }"
	if params != "void" && l.oneIn(8) {
		d.signature, params = fmt.Sprintf("%s (%s, %s more)", result, params, pick(l.dice, l.types...).cType), params+", ..."
	}
	prototype := fmt.Sprintf("%s %s(%s)", result, d.name, params)
	if l.oneIn(5) {
		l.declare("static inline %s", prototype+body)
	} else {
		l.declare("%s;", prototype)
		l.source = append(l.source, prototype+body)
	}
	l.list(&l.functions, d)
}

func (l *library) expression() string {
	return pick(l.dice, "a + b", "a < b", "a ? b : 7", "(a >> 3) ^ ~b", "!a", "a", "a * 1000 - b", "(a & 4) != 0 && b", "-a / 3", "200")
}

// inline declares a function that Go can compute, of the library's own types.
func (l *library) inline() {
	a, b, result := l.anyInteger(), l.anyInteger(), l.anyInteger()
	d := declaration{name: l.newName(), values: []value{{"a", a.cType, integer}, {"b", b.cType, integer}, {"return", result.cType, integer}}}
	l.declare("static inline %s %s(%s a, %s b) { return %s; }", result.cType, d.name, a.cType, b.cType, l.expression())
	l.inlines = append(l.inlines, d)
	l.list(&l.functions, d)
}

func (l *library) macroFunction() {
	a, b, result := l.anyInteger(), l.anyInteger(), l.anyInteger()
	d := declaration{name: l.newName(), values: []value{{"a", a.cType, integer}, {"b", b.cType, integer}, {"return", result.cType, integer}}}
	d.signature = fmt.Sprintf("%s (%s a, %s b)", result.cType, a.cType, b.cType)
	l.declare("#define %s(a, b) (%s)", d.name, l.expression())
	l.inlines = append(l.inlines, d)
	l.list(&l.functions, d)
}

func (l *library) variable() {
	d, t := declaration{name: l.newName()}, pick(l.dice, l.types...)
	d.values, d.signature = []value{{"return", t.cType, t.kind}}, t.cType+" (void)"
	l.declare("extern %s %s;", t.cType, d.name)
	l.source = append(l.source, t.cType+" "+d.name+";")
	l.list(&l.functions, d)
}
