package layout_test

import (
	"math/big"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
)

// The parser's tests compare many more layouts with gcc's.

func TestEnumInteger(t *testing.T) {
	model := layout.NewModel(cdecl.LinuxAMD64)
	for _, test := range []struct {
		low, high, minSize int64
		want               string
	}{
		{0, 1, 4, "unsigned int"},
		{-1, 1, 4, "int"},
		{-1, 1 << 31, 4, "long"},
		{0, 1 << 32, 4, "unsigned long"},
		{0, 255, 1, "unsigned char"},
		{-128, 127, 1, "signed char"},
		{-129, -129, 1, "short"},
	} {
		if got := model.EnumInteger(big.NewInt(test.low), big.NewInt(test.high), test.minSize); got.Name != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
	if got := model.EnumInteger(big.NewInt(-1), new(big.Int).SetUint64(1<<63), 4); got != nil {
		t.Errorf("65 bits fit in %s", got)
	}
}

func TestPackLimitsAlignment(t *testing.T) {
	model := layout.NewModel(cdecl.LinuxAMD64)
	first := &cdecl.Member{Type: model.Type("char")}
	second := &cdecl.Member{Type: model.Type("long")}
	var r cdecl.Record
	err := model.Record(&r, []layout.Field{{Member: first}, {Member: second, Align: 16}}, layout.Rules{Pack: 2})
	if err != nil || second.Offset != 2 || r.Size != 10 || r.Align != 2 {
		t.Errorf("offset %d, size %d, alignment %d, %v", second.Offset, r.Size, r.Align, err)
	}
}
