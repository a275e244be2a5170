package lower

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

// valueMerger settles what each ordinary identifier means to a C program that
// has included the headers, where a macro outranks whatever else has its name.
type valueMerger struct {
	*lowering
	macroByName    map[string]*cdecl.Macro
	functionByName map[string]*cdecl.Function
	constantByName map[string]*constant
	variableByName map[string]*function
	merged         map[*cdecl.Macro]bool
}

// mergeValues lists the constants, functions and variables.
func (l *lowering) mergeValues() {
	m := valueMerger{
		lowering: l, macroByName: map[string]*cdecl.Macro{}, functionByName: map[string]*cdecl.Function{},
		constantByName: map[string]*constant{}, variableByName: map[string]*function{}, merged: map[*cdecl.Macro]bool{},
	}
	for _, macro := range l.Unit.Macros {
		m.macroByName[macro.Name] = macro
	}
	for _, f := range l.Unit.Functions {
		m.functionByName[f.Name] = f
	}
	for _, e := range l.Unit.Enums {
		for _, enumerator := range e.Enumerators {
			m.addEnumerator(l.byEnum[e], enumerator)
		}
	}
	for _, f := range l.Unit.Functions {
		if f.File.Own || l.Config.Extra.Match(f.Name) {
			m.addFunction(f)
		}
	}
	for _, v := range l.Unit.Variables {
		if v.File.Own || l.Config.Extra.Match(v.Name) {
			m.addVariable(v)
		}
	}
	for _, macro := range l.Unit.Macros {
		if !m.merged[macro] {
			m.addMacro(macro)
		}
	}
}

func (m *valueMerger) addConstant(source *cdecl.Decl, value cdecl.Value) *constant {
	c := &constant{entry: newEntry(manifest.Constant, nameConstant, source.Name, source), value: value}
	m.constants = append(m.constants, c)
	m.constantByName[c.C] = c
	return c
}

func (m *valueMerger) addEnumerator(enum *typeDecl, e *cdecl.Enumerator) {
	if enum.imported != nil {
		return
	}
	c := m.addConstant(&e.Decl, e.Value)
	c.shifted = e.Shifted
	if macro := m.macroByName[e.Name]; macro != nil && macro.Value != nil {
		m.merged[macro] = true
		if macro.Value.Kind != cdecl.ValueInt || macro.Value.Int.Cmp(e.Value.Int) != 0 {
			c.value, c.source = *macro.Value, &macro.Decl
			return
		}
	} else if macro != nil && !macro.FunctionLike {
		m.merged[macro] = true
		c.skip("is hidden by a macro that "+macro.Reason, "")
		return
	}
	c.enum = enum
	enum.constants = append(enum.constants, c)
}

func (m *valueMerger) addFunction(declared *cdecl.Function) {
	if macro := m.macroByName[declared.Name]; macro != nil && macro.Alias != declared.Name {
		if newer := m.functionByName[macro.Alias]; newer != nil && newer.Spelled == declared.Name {
			return // the header declares the name again, for what the macro makes of it
		}
	}
	f := &function{entry: newEntry(manifest.Function, nameFunction, declared.Name, &declared.Decl)}
	// The header says lib_open, and a macro makes that lib_open_v2.
	if renamer := m.macroByName[declared.Spelled]; renamer != nil && renamer.Alias == declared.Name && renamer.Name != declared.Name {
		f.entry = newEntry(manifest.Function, nameFunction, renamer.Name, &declared.Decl)
		f.alsoSpelled(declared.Name)
		m.merged[renamer] = true
	}
	m.functions = append(m.functions, f)
	if !m.resolve(f, declared.Name) {
		f.skip(hiddenByMacro, "")
		return
	}
	if macro := m.macroByName[declared.Name]; macro != nil {
		m.merged[macro] = true
	}
}

// resolve finds what a call of name reaches, and reports whether it is a call at all.
func (m *valueMerger) resolve(f *function, name string) bool {
	if macro := m.macroByName[name]; macro != nil && !macro.FunctionLike {
		name = macro.Alias
	}
	macro, declared := m.macroByName[name], m.functionByName[name]
	switch {
	case macro != nil && macro.FunctionLike:
		f.macro, f.signature, f.body = macro, macro.Signature, macro.Body
		if f.signature == nil && declared != nil && len(declared.Signature.Params) == len(macro.Params) &&
			(macro.Expression || declared.Signature.Result.Underlying().Kind == cdecl.KindVoid) {
			f.signature = declared.Signature
		}
	case declared != nil:
		f.callee, f.signature, f.body = declared, declared.Signature, declared.Body
	default:
		return false
	}
	return true
}

func (m *valueMerger) addVariable(v *cdecl.Variable) {
	macro := m.macroByName[v.Name]
	if macro != nil && !macro.FunctionLike && macro.Alias != v.Name {
		e := newEntry(manifest.Variable, nameVariable, v.Name, &v.Decl)
		e.skip(hiddenByMacro, "")
		m.hidden = append(m.hidden, &e)
		return
	}
	if macro != nil && !macro.FunctionLike {
		m.merged[macro] = true
	}
	if v.Value != nil && !v.Type.Volatile {
		m.addConstant(&v.Decl, *v.Value).object = true
		return
	}
	f := &function{entry: newEntry(manifest.Variable, nameVariable, v.Name, &v.Decl), variable: v}
	m.variableByName[v.Name] = f
	m.functions = append(m.functions, f)
}

func (m *valueMerger) addMacro(macro *cdecl.Macro) {
	f := &function{entry: newEntry(manifest.Function, nameFunction, macro.Name, &macro.Decl)}
	switch {
	case macro.Value != nil:
		like := m.constantByName[macro.Alias]
		c := m.addConstant(&macro.Decl, *macro.Value)
		c.like = like
	case m.resolve(f, macro.Name):
		m.functions = append(m.functions, f)
	case m.variableByName[macro.Alias] != nil:
		f.entry, f.variable = newEntry(manifest.Variable, nameVariable, macro.Name, &macro.Decl), m.variableByName[macro.Alias].variable
		m.functions = append(m.functions, f)
	case m.typeCalled(macro.Alias) != nil:
		d := m.typeCalled(macro.Alias)
		if t := m.byName[macro.Alias]; t.Kind == cdecl.KindTypedef {
			d.alsoSpelled(macro.Name)
		} else {
			d.alsoSpelled(strings.TrimSuffix(t.String(), macro.Alias) + macro.Name)
			d.spellings = append(d.spellings, macro.Name)
		}
		if m.byName[macro.Name] == nil {
			m.byName[macro.Name] = m.byName[macro.Alias]
		}
	default:
		// A rule may yet give it a signature.
		f.macro, f.signature, f.body = macro, macro.Signature, macro.Body
		m.functions = append(m.functions, f)
	}
}

// typeCalled returns the library's own type that has the given typedef or tag.
func (m *valueMerger) typeCalled(name string) *typeDecl {
	if t := m.byName[name]; t != nil {
		if d := m.declOf(t); d != nil && d.imported == nil && d.own() && slices.Contains(d.spellings, name) {
			return d
		}
	}
	return nil
}
