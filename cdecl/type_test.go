package cdecl

import "testing"

func TestDeclare(t *testing.T) {
	char := &Type{Kind: KindInt, Name: "char", Const: true, Size: 1, Align: 1}
	text := &Type{Kind: KindPointer, Elem: char, Size: 8, Align: 8}
	function := &Type{Kind: KindFunc, Signature: &Signature{Result: text, Params: []*Param{{Name: "s", Type: text}}, Variadic: true}}
	row := &Type{Kind: KindArray, Elem: text, Len: 3}
	for want, typ := range map[string]*Type{
		"const char *x[3]":                           row,
		"const char *(*x)[3]":                        {Kind: KindPointer, Elem: row},
		"const char *x[][3]":                         {Kind: KindArray, Elem: row, Len: -1},
		"const char *(*const x)(const char *s, ...)": {Kind: KindPointer, Const: true, Elem: function},
		"union {...} x":                              {Kind: KindRecord, Record: &Record{Union: true}},
	} {
		if got := typ.Declare("x"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTypedefAlignsWithoutResizing(t *testing.T) {
	long := &Type{Kind: KindInt, Name: "long", Size: 8, Align: 8}
	loose := &Type{Kind: KindTypedef, Typedef: &Typedef{Type: long, Align: 2}}
	if array := (&Type{Kind: KindArray, Elem: loose, Len: 3}); array.Sizeof() != 24 || array.Alignof() != 2 {
		t.Errorf("size %d, alignment %d", array.Sizeof(), array.Alignof())
	}
}
