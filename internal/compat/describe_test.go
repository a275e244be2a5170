package compat

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// describer lists an API with one fact on each line, such as "diag.Pos.Line field
// int". The lines are such that a compatible change only adds to them.
type describer struct {
	lines []string
	pkg   *types.Package

	// renamed holds the released name of each type that has moved and left an alias.
	renamed map[*types.TypeName]*types.TypeName
}

func describe(pkgs []*types.Package, released []string) []string {
	wasDefined := map[string]bool{}
	for _, line := range released {
		if name, _, ok := strings.Cut(line, " type "); ok {
			wasDefined[name] = true
		}
	}
	d := describer{renamed: map[*types.TypeName]*types.TypeName{}}
	for _, pkg := range pkgs {
		for _, object := range exported(pkg) {
			alias, isType := object.(*types.TypeName)
			named, isNamed := types.Unalias(object.Type()).(*types.Named)
			if isType && isNamed && wasDefined[fullName(alias)] && !wasDefined[fullName(named.Obj())] {
				d.renamed[named.Obj()] = alias
			}
		}
	}
	for _, d.pkg = range pkgs {
		d.addf("%s package %s", d.pkg.Name(), d.pkg.Path())
		for _, object := range exported(d.pkg) {
			d.object(object)
		}
	}
	return d.lines
}

func exported(pkg *types.Package) []types.Object {
	var objects []types.Object
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			objects = append(objects, object)
		}
	}
	return objects
}

func fullName(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return object.Pkg().Name() + "." + object.Name()
}

func (d *describer) addf(format string, args ...any) {
	d.lines = append(d.lines, fmt.Sprintf(format, args...))
}

func (d *describer) object(object types.Object) {
	name, t := fullName(object), types.Unalias(object.Type())
	switch object := object.(type) {
	case *types.Const:
		d.addf("%s const %s = %s", name, d.spell(t), object.Val().ExactString())
	case *types.Var:
		d.addf("%s var %s", name, d.spell(t))
	case *types.Func:
		d.addf("%s %s", name, d.spell(t))
	case *types.TypeName:
		if named, ok := t.(*types.Named); ok && (named.Obj() == object || d.renamed[named.Obj()] == object) {
			d.definedType(name, named)
		} else {
			d.addf("%s alias %s", name, d.spell(t))
		}
	}
}

func (d *describer) definedType(name string, t *types.Named) {
	var form string
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		form = "struct"
		d.fields(name, underlying)
		if types.Comparable(t) {
			d.addf("%s comparable", name)
		}
	case *types.Interface:
		// A method more breaks whoever implements it, unless nobody else can.
		if form = d.spell(underlying); !underlying.IsMethodSet() || !isSealed(underlying) {
			break
		}
		form = "sealed interface"
		d.implementations(name, underlying)
	default:
		form = d.spell(underlying)
	}
	d.addf("%s type %s%s", name, d.typeParams(t.TypeParams()), form)

	onValue := types.NewMethodSet(t)
	for method := range onValue.Methods() {
		if method.Obj().Exported() {
			d.addf("%s.%s %s", name, method.Obj().Name(), d.spell(method.Type()))
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if object := method.Obj(); object.Exported() && onValue.Lookup(nil, object.Name()) == nil {
			d.addf("%s.%s pointer's %s", name, object.Name(), d.spell(method.Type()))
		}
	}
}

// fields includes the tags, which are the keys of ucxgen.toml and ucxgen.json.
func (d *describer) fields(name string, record *types.Struct) {
	for i := range record.NumFields() {
		field := record.Field(i)
		if !field.Exported() {
			continue
		}
		d.addf("%s.%s field %s", name, field.Name(), d.spell(field.Type()))
		if field.Embedded() {
			d.addf("%s.%s embedded", name, field.Name())
		}
		if key, _, _ := strings.Cut(strings.ReplaceAll(record.Tag(i), `"`, ""), ","); key != "" {
			d.addf("%s.%s key %s", name, field.Name(), key)
		}
	}
}

func isSealed(t *types.Interface) bool {
	return slices.ContainsFunc(slices.Collect(t.Methods()), func(method *types.Func) bool { return !method.Exported() })
}

func (d *describer) implementations(name string, sealed *types.Interface) {
	for _, object := range exported(d.pkg) {
		if _, isType := object.(*types.TypeName); !isType || types.IsInterface(object.Type()) {
			continue
		}
		for _, t := range []types.Type{object.Type(), types.NewPointer(object.Type())} {
			if types.Implements(t, sealed) {
				d.addf("%s holds %s", name, d.spell(t))
			}
		}
	}
}

// spell writes a type without what callers cannot see: aliases and parameter names.
func (d *describer) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].String() // byte is uint8
	case *types.Named:
		object := t.Obj()
		if released, ok := d.renamed[object]; ok {
			object = released
		}
		name := strings.TrimPrefix(fullName(object), d.pkg.Name()+".")
		if t.TypeArgs().Len() > 0 {
			name += "[" + d.spellAll(slices.Collect(t.TypeArgs().Types())) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + d.spell(t.Elem())
	case *types.Slice:
		return "[]" + d.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.spell(t.Elem()))
	case *types.Map:
		return "map[" + d.spell(t.Key()) + "]" + d.spell(t.Elem())
	case *types.Signature:
		return "func" + d.signature(t)
	case *types.Interface:
		if !t.IsMethodSet() {
			break
		}
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+d.signature(method.Signature()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

func (d *describer) signature(t *types.Signature) string {
	variadic := ""
	if t.Variadic() {
		variadic = "..."
	}
	text := d.typeParams(t.TypeParams()) + "(" + d.tuple(t.Params()) + variadic + ")"
	if t.Results().Len() > 0 {
		text += " (" + d.tuple(t.Results()) + ")"
	}
	return text
}

func (d *describer) tuple(tuple *types.Tuple) string {
	var list []types.Type
	for variable := range tuple.Variables() {
		list = append(list, variable.Type())
	}
	return d.spellAll(list)
}

func (d *describer) typeParams(params *types.TypeParamList) string {
	var constraints []types.Type
	for param := range params.TypeParams() {
		constraints = append(constraints, param.Constraint().Underlying())
	}
	if constraints == nil {
		return ""
	}
	return "[" + d.spellAll(constraints) + "]"
}

func (d *describer) spellAll(list []types.Type) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = d.spell(t)
	}
	return strings.Join(names, ", ")
}
