package stages_test

import (
	"slices"
	"testing"

	"github.com/ucxgen/ucxgen/internal/diff"
	"github.com/ucxgen/ucxgen/manifest"
)

func TestVariantsHaveKeysOfTheirOwn(t *testing.T) {
	const rules = "exclude = ['f']\n[[package.function]]\nmatch = 'f'\nname = 'A'\n[[package.function]]\nmatch = 'f'\nname = 'B'"
	result, err := generate(t, "void f(void);", rules)
	if err != nil {
		t.Fatal(err)
	}
	keys := map[string]manifest.Decl{}
	for _, d := range result.Packages[0].Manifest.Decls {
		keys[d.Key()] = d
	}
	if len(keys) != 3 {
		t.Errorf("got %v", keys)
	}
}

func TestDiffSeesEveryKindOfNameGo(t *testing.T) {
	const header = `
		enum bit { BIT_SHAPE = 1 };
		enum status { OK, LATER };
		struct s { unsigned mask; char *name; struct { int radius; } shape; };`
	const record = "[[package.record]]\nmatch = 's'\n"
	manifestFor := func(rules string) *manifest.Manifest {
		result, err := generate(t, header, rules)
		if err != nil {
			t.Fatal(err)
		}
		return result.Packages[0].Manifest
	}
	before := manifestFor(record + `strings = ['name']
		masks = [{ member = 'mask', enum = 'bit', bits = { BIT_SHAPE = ['shape.radius'] } }]
		[[package.status]]
		type = 'status'
		pending = ['LATER']`)
	var removed []string
	for _, c := range diff.Compare(before, manifestFor(record+"types = { mask = 'bit' }")).Changes {
		if c.Action == diff.Removed && c.Breaking {
			removed = append(removed, c.Go)
		}
	}
	slices.Sort(removed)
	if want := []string{"Failed", "S.NameString", "S.SetNameString", "S.SetShapeRadius", "Status.Err", "Status.Error"}; !slices.Equal(removed, want) {
		t.Errorf("got %v, want %v", removed, want)
	}
}
