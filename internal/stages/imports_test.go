package stages_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
)

// generateOver binds top.h, with the given keys, over a package that binds base.h.
func generateOver(t *testing.T, base, top, keys string) *ucxgen.Result {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"base.h": base, "top.h": top, "go.mod": "module m\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const packages = "[[package]]\nname = 'base'\nheaders = ['base.h']\n[[package]]\nname = 'top'\nheaders = ['top.h']\nimports = ['base']\n"
	cfg, err := config.Parse("ucxgen.toml", []byte(packages+keys))
	if err != nil {
		t.Fatal(err)
	}
	cfg.Dir = dir
	result, err := ucxgen.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRulesCanNameImportedTypes(t *testing.T) {
	const base = `
		typedef unsigned long long address;
		enum mode { FAST };
		struct range { int low, high; };
		typedef struct range *range_ptr;
		typedef struct pool *pool_h;
		typedef void (*hook)(void);`
	for named, want := range map[string]string{
		"address": "base.Address", "struct range *": "*base.Range", "range *": "*base.Range", "range_ptr": "*base.Range",
		"enum mode *": "*base.Mode", "pool_h": "base.Pool", "struct pool *": "base.Pool", "hook": "base.Hook",
	} {
		// top.h does not include base.h.
		result := generateOver(t, base, "void send(void *p);", "[[package.function]]\nmatch = 'send'\ntypes = { p = '"+named+"' }")
		if got := result.Packages[1].Manifest.Decls[0].GoType; got != "func(p "+want+")" {
			t.Errorf("%s: got %s", named, got)
		}
	}
}

func TestBindingAnImportAgainIsReported(t *testing.T) {
	const base, top = "void open_it(void), close_it(void);", "#include \"base.h\"\nvoid use_it(void);"
	result := generateOver(t, base, top, "")
	const want = `ucxgen.toml:7:12: package top binds 2 functions of package base again, such as open_it: to leave them to base, add scope = ["top.h"]`
	if len(result.Warnings) != 1 || result.Warnings[0].Error() != want {
		t.Errorf("got %v", result.Warnings)
	}
	if got := goNames(result); got != "CloseIt OpenIt UseIt" {
		t.Errorf("bound %s", got)
	}
	if result := generateOver(t, base, top, "scope = ['top.h']"); len(result.Warnings) > 0 || goNames(result) != "UseIt" {
		t.Errorf("with the remedy: %v, %s", result.Warnings, goNames(result))
	}
}
