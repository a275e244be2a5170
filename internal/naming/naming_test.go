package naming

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestStyle(t *testing.T) {
	style := NewStyle([]string{"lib_", "LB", "lb"}, []string{"_rec"}, []string{"EP", "InProgress", "MemPool"})
	for _, c := range []struct {
		convert func(string) string
		c, want string
	}{
		{style.Value, "lib_ep_create", "EPCreate"},
		{style.Value, "LIB_INPROGRESS", "InProgress"},
		{style.Value, "LIB_MTU_1024", "MTU1024"},
		{style.Value, "LIB_RATE_2_5", "Rate2_5"},
		{style.Value, "LIB_2D", "Lib2D"},
		{style.Value, "library_open", "LibraryOpen"},
		{style.Value, "lbCopyHtoD", "CopyHtoD"},
		{style.Value, "lbGetUuid", "GetUUID"},
		{style.Value, "__lib_get_h", "GetH"},
		{style.Value, "lib", "Lib"},
		{style.Type, "LBstream_st", "Stream"},
		{style.Type, "lib_cursor_rec", "Cursor"},
		{style.Type, "lib_ep_h", "EP"},
		{style.Member, "lib_ipv4_id", "LibIPv4ID"},
		{style.Member, "a$b", "AB"},
		{style.Member, "é", "É"},
		{style.Member, "数", "X数"},
		{style.Member, "_", "X"},
		{style.Member, "_9", "X9"},
		{style.Param, "ep_id", "epID"},
		{style.Param, "mempool", "memPool"},
		{style.Param, "ByteCount", "byteCount"},
		{style.Param, "type", "typ"},
		{style.Param, "range", "rangeArg"},
		{style.Param, "nil", "nilArg"},
		{style.Param, "_1", "arg1"},
	} {
		if got := c.convert(c.c); got != c.want {
			t.Errorf("%s: got %s, want %s", c.c, got, c.want)
		}
	}
}

func TestCollisionsSettleAlikeInAnyOrder(t *testing.T) {
	claims := []Claim{
		{Want: "Stat", C: "stat", Rank: 0, Suffix: "Struct", Name: "Stat"},
		{Want: "Stat", C: "stat", Rank: 1, Suffix: "Func", Name: "X_stat"},
		{Want: "StatFunc", C: "stat_func", Rank: 1, Suffix: "Func", Name: "StatFunc"},
		{Want: "Stat", C: "STAT", Rank: 2, Suffix: "Const", Name: "StatConst"},
		{Want: "MaxHops", C: "max_hops", Rank: 1, Suffix: "Func", Name: "MaxHops"},
		{Want: "MaxHops", C: "maxHops", Rank: 1, Suffix: "Func", Name: "X_maxHops"},
		{Want: "MaxHops", C: "_max_hops", Rank: 1, Suffix: "Func", Name: "X__max_hops"},
		{Want: "C", C: "C", Rank: 2, Suffix: "Const", Name: "CConst"},
	}
	rapid.Check(t, func(t *rapid.T) {
		want := map[*Claim]string{}
		var shuffled []*Claim
		for _, c := range rapid.Permutation(claims).Draw(t, "order") {
			want[&c], c.Name = c.Name, ""
			shuffled = append(shuffled, &c)
		}
		NewScope("C").Settle(shuffled)
		for _, c := range slices.Collect(maps.Keys(want)) {
			if c.Name != want[c] {
				t.Fatalf("%s: got %s, want %s", c.C, c.Name, want[c])
			}
		}
	})
}
