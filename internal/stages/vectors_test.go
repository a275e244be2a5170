package stages_test

import (
	"runtime"
	"strings"
	"testing"
)

func TestAVectorWhosePlaceIsUnknownIsNotPassed(t *testing.T) {
	const types = `
		typedef float v4 __attribute__((vector_size(16))), v8 __attribute__((vector_size(32))), v16 __attribute__((vector_size(64)));
		struct one { v8 only[1]; };
		struct two { v8 a, b; };
		#define AVX __attribute__((target("fma,avx2")))
	`
	for declaration, unknown := range map[string]bool{
		"void f(v8);": true, "v8 f(void);": true, "void f(struct one);": true, "AVX void f(v16);": true,
		"void f(v4);": false, "void f(v8 *);": false, "void f(struct two);": false, "AVX void f(v8);": false,
		"static inline v8 f(v8 v) { return v; }": false,
	} {
		skipped := declOf(t, types+declaration, "", "f").Skipped
		if strings.HasPrefix(skipped, "passes a vector") != (unknown && runtime.GOARCH == "amd64") {
			t.Errorf("%s is skipped for the reason %q", declaration, skipped)
		}
	}
}
