package merge

import (
	"math"
	"math/big"
	"reflect"

	"github.com/ucxgen/ucxgen/gobind"
)

// same reports whether one text would serve for two declarations. It compares
// every field, so one that the model gains cannot be overlooked.
//
// A declaration refers to other types by name, and little else about them shows
// in its text. So a function that takes a *Context is the same on two targets,
// even if Context is not.
func same[T any](a, b T) bool {
	x, y := reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem()
	switch any(a).(type) {
	case *gobind.Named, *gobind.Inspection: // here they are declared, and not referred to
		x, y = x.Elem(), y.Elem()
	}
	return equal(x, y)
}

func equal(x, y reflect.Value) bool {
	switch x.Kind() {
	case reflect.Pointer:
		if x.IsNil() || y.IsNil() {
			return x.IsNil() == y.IsNil()
		}
		return equalPointees(x, y)
	case reflect.Struct:
		for i := range x.NumField() {
			if !equal(x.Field(i), y.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		if x.Len() != y.Len() {
			return false
		}
		for i := range x.Len() {
			if !equal(x.Index(i), y.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Float64:
		return math.Float64bits(x.Float()) == math.Float64bits(y.Float())
	default:
		return x.Equal(y)
	}
}

func equalPointees(x, y reflect.Value) bool {
	switch a := x.Interface().(type) {
	case *gobind.Package:
		return a.Name == y.Interface().(*gobind.Package).Name
	case *gobind.Named:
		return referenceTo(a.Type()) == referenceTo(y.Interface().(*gobind.Named).Type())
	case *gobind.Type:
		b := y.Interface().(*gobind.Type)
		if a.Kind == gobind.KindPointer && b.Kind == gobind.KindPointer && a.Elem.Named != nil && b.Elem.Named != nil {
			return behindPointer(a.Elem) == behindPointer(b.Elem)
		}
	case *gobind.Inspection:
		return inspected(a) == inspected(y.Interface().(*gobind.Inspection))
	case *big.Int:
		return a.Cmp(y.Interface().(*big.Int)) == 0
	}
	return equal(x.Elem(), y.Elem())
}

// inspected returns the type by which other declarations refer to an inspection.
func inspected(in *gobind.Inspection) string { return in.Type.Spell(nil) }

// reference is what the text of a declaration can show of a named type that it uses.
type reference struct {
	pkg, name   string
	hasPointers bool

	kind        gobind.Kind
	size, align int64
}

func behindPointer(t *gobind.Type) reference {
	return reference{pkg: t.Named.Package.Name, name: t.Named.Name, hasPointers: t.HasPointers()}
}

func referenceTo(t *gobind.Type) reference {
	r := behindPointer(t)
	r.kind, r.size, r.align = t.Underlying().Kind, t.Size(), t.Align()
	return r
}
