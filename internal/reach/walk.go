package reach

import (
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/lower"
)

// walker marks a declaration, and all that its Go form refers to, as bound.
type walker struct {
	bound map[*lower.Decl]bool

	// What is not in these belongs to an imported package.
	types     map[*gobind.Named]*lower.Type
	constants map[*gobind.Constant]*lower.Constant
}

func newWalker(api *lower.API) walker {
	w := walker{map[*lower.Decl]bool{}, map[*gobind.Named]*lower.Type{}, map[*gobind.Constant]*lower.Constant{}}
	for _, t := range api.Types {
		w.types[t.Named] = t
	}
	for _, c := range api.Constants {
		w.constants[c.Out] = c
	}
	return w
}

// mark reports whether d is newly bound.
func (w walker) mark(d *lower.Decl) bool {
	if w.bound[d] {
		return false
	}
	w.bound[d] = true
	for _, t := range d.Replaced {
		w.bindType(t)
	}
	return true
}

func (w walker) bindFunc(f *lower.Func) {
	if w.mark(&f.Decl) {
		w.bindSignature(f.Out)
	}
}

func (w walker) bindSignature(f *gobind.Func) {
	for _, arg := range f.Args {
		w.bindType(arg.Type)
	}
	if f.Result != nil {
		w.bindType(f.Result.Type)
	}
	if f.Status != nil {
		w.bindType(f.Status.Type())
	}
}

func (w walker) bindConstant(out *gobind.Constant) {
	if c := w.constants[out]; c != nil && w.mark(&c.Decl) {
		w.bindType(out.Type)
	}
}

// bindType binds the named type that goType is made of. goType may be nil.
func (w walker) bindType(goType *gobind.Type) {
	for goType != nil && goType.Named == nil {
		goType = goType.Elem
	}
	if goType == nil {
		return
	}
	t := w.types[goType.Named]
	if t == nil || !w.mark(&t.Decl) {
		return
	}
	w.bindType(t.Named.Underlying)
	for _, m := range t.Members {
		w.bindType(m.Place.Type)
		for _, method := range m.Methods {
			w.bindType(method.Place.Type)
		}
	}
	if enum := t.Named.Enum; enum != nil {
		for _, c := range enum.Constants {
			w.bindConstant(c)
		}
	}
	if callback := t.Named.Callback; callback != nil && !callback.Formats() {
		w.bindSignature(callback.Call)
		w.bindSignature(callback.New)
	}
}

// bindFormattedCallbacks binds what the Go funcs of callbacks with a va_list
// need. That comes last, so that those types yield.
func (w walker) bindFormattedCallbacks(api *lower.API) {
	for before := 0; before != len(w.bound); {
		before = len(w.bound)
		for _, t := range api.Types {
			if callback := t.Named.Callback; w.bound[&t.Decl] && callback != nil && callback.Formats() {
				w.bindSignature(callback.Call)
				w.bindSignature(callback.New)
			}
		}
	}
}
