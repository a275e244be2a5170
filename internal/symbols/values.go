package symbols

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/manifest"
)

// valueMerger settles what each ordinary identifier means to a C program that
// has included the headers, where a macro outranks whatever else has its name.
type valueMerger struct {
	builder
	macroByName    map[string]*cdecl.Macro
	functionByName map[string]*cdecl.Function
	constantByName map[string]*Constant
	variableByName map[string]*cdecl.Variable
	merged         map[*cdecl.Macro]bool // it is part of another symbol
}

// mergeValues lists the constants, functions and variables.
func (b builder) mergeValues() {
	m := valueMerger{
		builder: b, macroByName: map[string]*cdecl.Macro{}, functionByName: map[string]*cdecl.Function{},
		constantByName: map[string]*Constant{}, variableByName: map[string]*cdecl.Variable{}, merged: map[*cdecl.Macro]bool{},
	}
	for _, macro := range b.Unit.Macros {
		m.macroByName[macro.Name] = macro
	}
	for _, f := range b.Unit.Functions {
		m.functionByName[f.Name] = f
	}
	for _, e := range b.Unit.Enums {
		for _, enumerator := range e.Enumerators {
			if !e.InPrototype {
				m.addEnumerator(b.byEnum[e], enumerator)
			}
		}
	}
	for _, f := range b.Unit.Functions {
		if f.File.Own || b.Extra.Match(f.Name) {
			m.addFunction(f)
		}
	}
	for _, v := range b.Unit.Variables {
		if v.File.Own || b.Extra.Match(v.Name) {
			m.addVariable(v)
		}
	}
	for _, macro := range b.Unit.Macros {
		if !m.merged[macro] {
			m.addMacro(macro)
		}
	}
	m.listPrototypeEnumerators()
}

func (m *valueMerger) addConstant(source *cdecl.Decl, value cdecl.Value) *Constant {
	c := &Constant{Symbol: newSymbol(manifest.Constant, source.Name, source), Value: value}
	m.Constants = append(m.Constants, c)
	m.constantByName[c.C] = c
	return c
}

func (m *valueMerger) addEnumerator(enum *Type, e *cdecl.Enumerator) {
	if enum.Imported != nil {
		return
	}
	c := m.addConstant(&e.Decl, e.Value)
	c.Shifted = e.Shifted
	if macro := m.macroByName[e.Name]; macro != nil && macro.Value != nil {
		m.merged[macro] = true
		if macro.Value.Kind != cdecl.ValueInt || macro.Value.Int.Cmp(e.Value.Int) != 0 {
			c.Value, c.Source = *macro.Value, &macro.Decl
			return
		}
	} else if macro != nil && !macro.FunctionLike {
		m.merged[macro] = true
		c.Unusable = "is hidden by a macro that " + macro.Reason
		return
	}
	c.Enum = enum
	enum.Enumerators = append(enum.Enumerators, c)
}

func (m *valueMerger) addFunction(declared *cdecl.Function) {
	if macro := m.macroByName[declared.Name]; macro != nil && macro.Alias != declared.Name {
		if newer := m.functionByName[macro.Alias]; newer != nil && newer.Spelled == declared.Name {
			return // the header declares the name again, for what the macro makes of it
		}
	}
	f := &Function{Symbol: newSymbol(manifest.Function, declared.Name, &declared.Decl)}
	// The header says lib_open, and a macro makes that lib_open_v2.
	if renamer := m.macroByName[declared.Spelled]; renamer != nil && renamer.Alias == declared.Name && renamer.Name != declared.Name {
		f.Symbol = newSymbol(manifest.Function, renamer.Name, &declared.Decl)
		f.alsoSpelled(declared.Name)
		m.merged[renamer] = true
	}
	m.Functions = append(m.Functions, f)
	var callable bool
	if f.Target, callable = m.targetOfCall(declared.Name); !callable {
		f.Unusable = hiddenByMacro
	} else if macro := m.macroByName[declared.Name]; macro != nil {
		m.merged[macro] = true
	}
}

// targetOfCall finds what name(...) reaches, and reports whether it is a call at all.
func (m *valueMerger) targetOfCall(name string) (Target, bool) {
	if macro := m.macroByName[name]; macro != nil && !macro.FunctionLike {
		name = macro.Alias
	}
	macro, declared := m.macroByName[name], m.functionByName[name]
	switch {
	case macro != nil && macro.FunctionLike:
		target := macroTarget(macro)
		if target.Signature == nil && declared != nil && len(declared.Signature.Params) == len(macro.Params) &&
			(macro.Expression || declared.Signature.Result.Underlying().Kind == cdecl.KindVoid) {
			target.Signature = declared.Signature
		}
		return target, true
	case declared != nil:
		return Target{Callee: declared, Signature: declared.Signature, Body: declared.Body}, true
	}
	return Target{}, false
}

func macroTarget(macro *cdecl.Macro) Target {
	return Target{Macro: macro, Signature: macro.Signature, Body: macro.Body}
}

func (m *valueMerger) addVariable(v *cdecl.Variable) {
	macro := m.macroByName[v.Name]
	if macro != nil && !macro.FunctionLike && macro.Alias != v.Name {
		m.addHidden(manifest.Variable, v.Name, &v.Decl)
		return
	}
	if macro != nil && !macro.FunctionLike {
		m.merged[macro] = true
	}
	if v.Value != nil && !v.Type.Volatile {
		m.addConstant(&v.Decl, *v.Value).Object = true
		return
	}
	m.variableByName[v.Name] = v
	m.addTarget(manifest.Variable, &v.Decl, Target{Variable: v})
}

func (m *valueMerger) addTarget(kind manifest.Kind, source *cdecl.Decl, target Target) {
	m.Functions = append(m.Functions, &Function{newSymbol(kind, source.Name, source), target})
}

func (m *valueMerger) addMacro(macro *cdecl.Macro) {
	target, callable := m.targetOfCall(macro.Name)
	switch {
	case macro.Value != nil:
		original := m.constantByName[macro.Alias]
		m.addConstant(&macro.Decl, *macro.Value).AliasOf = original
	case callable:
		m.addTarget(manifest.Function, &macro.Decl, target)
	case m.variableByName[macro.Alias] != nil:
		m.addTarget(manifest.Variable, &macro.Decl, Target{Variable: m.variableByName[macro.Alias]})
	case m.typeCalled(macro.Alias) != nil:
		m.addTypeSpelling(macro)
	default:
		// A rule may yet give it a signature.
		m.addTarget(manifest.Function, &macro.Decl, macroTarget(macro))
	}
}

// addTypeSpelling merges a macro such as #define old_t new_t into its type.
func (m *valueMerger) addTypeSpelling(macro *cdecl.Macro) {
	t, c := m.typeCalled(macro.Alias), m.byName[macro.Alias]
	if c.Kind == cdecl.KindTypedef {
		t.alsoSpelled(macro.Name)
	} else {
		t.alsoSpelled(strings.TrimSuffix(c.String(), macro.Alias) + macro.Name)
		t.Spellings = append(t.Spellings, macro.Name)
	}
	if m.byName[macro.Name] == nil {
		m.byName[macro.Name] = c
	}
}

// typeCalled returns the library's own type that has the given typedef or tag.
func (m *valueMerger) typeCalled(name string) *Type {
	if c := m.byName[name]; c != nil {
		if t := m.TypeOf(c); t != nil && t.Imported == nil && t.Own() && slices.Contains(t.Spellings, name) {
			return t
		}
	}
	return nil
}
