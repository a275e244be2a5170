package versions

import (
	"reflect"

	"github.com/ucxgen/ucxgen/cdecl"
)

// linker replaces pointers throughout a graph of cdecl's values. It goes by
// reflection, so that it misses no field that cdecl gains.
type linker struct {
	same    map[uintptr]reflect.Value
	visited map[visit]bool

	// dissolved are typedefs that the merged unit lacks. Each use becomes what it stands for.
	dissolved map[*cdecl.Typedef]bool
}

type visit struct {
	address uintptr
	of      reflect.Type
}

// link has l replace from with to, unless that is nil.
func link[T any](l linker, from, to *T) {
	if to != nil {
		l.same[reflect.ValueOf(from).Pointer()] = reflect.ValueOf(to)
	}
}

func (l linker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if to, ok := l.same[v.Pointer()]; ok && to.Type() == v.Type() {
			v.Set(to)
		}
		if here := (visit{v.Pointer(), v.Type()}); !v.IsNil() && !l.visited[here] {
			l.visited[here] = true
			if t, ok := reflect.TypeAssert[*cdecl.Type](v); ok {
				l.dissolve(t)
			}
			l.walk(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			l.walk(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				l.walk(field)
			}
		}
	default:
	}
}

func (l linker) dissolve(t *cdecl.Type) {
	for t.Kind == cdecl.KindTypedef && l.dissolved[t.Typedef] {
		plain := *t.Typedef.Type
		plain.Const, plain.Volatile = plain.Const || t.Const, plain.Volatile || t.Volatile
		*t = plain
	}
}
