package versions

import (
	"github.com/ucxgen/ucxgen/cdecl"
)

// index finds the declarations of one version by name.
type index struct {
	*cdecl.Unit
	enums       map[string]*cdecl.Enum // by each of their names
	typedefs    map[string]*cdecl.Typedef
	functions   map[string]*cdecl.Function
	variables   map[string]*cdecl.Variable
	macros      map[string]*cdecl.Macro
	enumerators map[string]*cdecl.Enumerator

	// names has for each record and enum its spelling, its tag and its typedefs.
	names map[*cdecl.Decl][]string

	// mentions has every identifier that is declared, even as a member or a parameter.
	mentions map[string]bool
}

func newIndex(unit *cdecl.Unit) *index {
	x := &index{
		Unit: unit, enums: map[string]*cdecl.Enum{}, typedefs: map[string]*cdecl.Typedef{},
		functions: map[string]*cdecl.Function{}, variables: map[string]*cdecl.Variable{}, macros: map[string]*cdecl.Macro{},
		enumerators: map[string]*cdecl.Enumerator{}, names: map[*cdecl.Decl][]string{}, mentions: map[string]bool{},
	}
	for _, r := range unit.Records {
		if r.Name != "" {
			x.names[&r.Decl], x.mentions[r.Name] = []string{r.Spelling(), r.Name}, true
		}
		for _, m := range r.Members {
			x.mentions[m.Name] = true
		}
	}
	for _, e := range unit.Enums {
		if e.Name != "" {
			x.enums[e.Spelling()], x.names[&e.Decl], x.mentions[e.Name] = e, []string{e.Spelling(), e.Name}, true
		}
		for _, c := range e.Enumerators {
			x.enumerators[c.Name], x.mentions[c.Name] = c, true
		}
	}
	for _, td := range unit.Typedefs {
		x.typedefs[td.Name], x.mentions[td.Name] = td, true
		switch u := td.Type.Underlying(); u.Kind {
		case cdecl.KindRecord:
			x.names[&u.Record.Decl] = append(x.names[&u.Record.Decl], td.Name)
		case cdecl.KindEnum:
			x.enums[td.Name], x.names[&u.Enum.Decl] = u.Enum, append(x.names[&u.Enum.Decl], td.Name)
		default:
		}
	}
	for _, f := range unit.Functions {
		x.functions[f.Name], x.mentions[f.Name] = f, true
		for _, p := range f.Signature.Params {
			x.mentions[p.Name] = true
		}
	}
	for _, v := range unit.Variables {
		x.variables[v.Name], x.mentions[v.Name] = v, true
	}
	for _, m := range unit.Macros {
		x.macros[m.Name], x.mentions[m.Name] = m, true
	}
	return x
}

// declares reports whether name is an ordinary identifier or a macro.
func (x *index) declares(name string) bool {
	return x.macros[name] != nil || x.enumerators[name] != nil || x.functions[name] != nil || x.variables[name] != nil || x.typedefs[name] != nil
}

// value returns that of the constant which name stands for, or nil.
func (x *index) value(name string) *cdecl.Value {
	switch macro := x.macros[name]; {
	case macro != nil && !macro.FunctionLike && (macro.Value != nil || macro.Alias != name):
		return macro.Value
	case x.enumerators[name] != nil:
		return &x.enumerators[name].Value
	case x.variables[name] != nil:
		return x.variables[name].Value
	}
	return nil
}
