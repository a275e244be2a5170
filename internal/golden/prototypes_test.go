package golden

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/config"
)

// changingHeader has each declaration with «what is generated from|what is installed later».
const changingHeader = `
int pointers(char **words, «int|double» count);
int restricted(char *restrict *restrict end, const char *restrict text, «int|long» base);
int loses_restrict(char *«restrict|» *end);
int calls_back(void (*done)(«int|float»));
int never_returns(void (*fail)(int) __attribute__((noreturn)), «int|long» n);
int never_returns_after_star(void (*__attribute__((noreturn)) fail)(void), «int|long» n);
int never_returns_inside(void (__attribute__((noreturn)) *const fail)(void), «int|long» n);
int takes_function(int pure(int) __attribute__((const)), «int|long» n);
typedef void (*handler)(void);
int through_typedef(handler h __attribute__((noreturn)), «int|long» n);
int other_convention(int (*f)(int) __attribute__((ms_abi)), «int|long» n);
__attribute__((ms_abi)) int has_convention(«int|long» n);
int arrays(int rows[][«3|4»]);
int varying_arrays(int n, double cube[n][n][n], «int|long» m);
int vectors(float __attribute__((vector_size(16))) *v, «int|long» n);
int new_tag(struct first_here *p, «int|long» n);
int later_tag(union defined_below *p, «int|long» n);
union defined_below { int a; };
typedef struct { int a; } one_element[1];
int unnamed_element(one_element e, «int|long» n);
int (*returns_function(«int|long» n))(void);
int variadic(«int|long» count, ...);
int only_variant(«int|long» count, ...);
static inline int pure_inline(«int|long» n) { return n; }
static inline int other_inline(«int|long» *p) { return *p; }
int renamed$(«int|long» n);
int weak_function(«int|long» n) __attribute__((weak));
int behind_macro(«int|long» n, int m);
#define wrapper(n) behind_macro(n, 1)
extern «int|float» variable;
extern __thread «int|long» local_variable;
extern const char *table[«2|3»];
extern void (*hook)(«int|long») __attribute__((noreturn));
typedef «int|float» scalar_t;
typedef void (*callback_t)(«int|long»);
`

const changingRules = `
[[package]]
name = "changing"
headers = ["./changing.h"]
exclude = ["behind_macro"]

[[package.function]]
match = "variadic"
signature = "int (int count, double x)"

[[package.function]]
match = "only_variant"
name = "Variant"
signature = "int (int count, double x)"
`

var (
	change       = regexp.MustCompile(`«(.*?)\|(.*?)»`)
	differsError = regexp.MustCompile(`"(\S+) differs in the installed headers`)
)

func TestAChangedPrototypeFailsTheBuild(t *testing.T) {
	dir := libraryModule(t, "changing")
	install := func(version string) {
		// The header's own faults are not the shims'.
		text := "#pragma GCC system_header\n" + change.ReplaceAllString(changingHeader, version)
		must(t, os.WriteFile(filepath.Join(dir, "changing.h"), []byte(text), 0o644))
	}
	install("$1")
	cfg, err := config.Parse("ucxgen.toml", []byte(changingRules))
	must(t, err)
	cfg.Dir = dir
	pkg := generate(t, cfg).Packages[0]

	for _, c := range []toolchain{gcc12O0, clangO2, gcc16O0} {
		t.Run(c.name, func(t *testing.T) {
			install("$1")
			c.compile(t, pkg.Dir)

			install("$2")
			args := append(c.cc(t), "-std=gnu17", "-fsyntax-only", filepath.Join(pkg.Dir, "ucxgen_shims.c"))
			if c.name == clangO2.name {
				args = append(args, "-ferror-limit=0")
			}
			output, _ := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput()
			var reported []string
			for _, found := range differsError.FindAllStringSubmatch(string(output), -1) {
				reported = append(reported, found[1])
			}
			for line := range strings.Lines(changingHeader) {
				isAbout := func(name string) bool {
					return regexp.MustCompile(fmt.Sprintf(`\b%s[()[;]`, regexp.QuoteMeta(name))).MatchString(line)
				}
				if change.MatchString(line) && !slices.ContainsFunc(reported, isAbout) {
					t.Errorf("nothing noticed the change in %s", line)
				}
			}
		})
	}
}
