package golden

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// passedTypes have no padding, so all their bytes must arrive. Between them they
// have every class of both calling conventions. %s stands for the name.
var passedTypes = []string{
	"signed char %s", "unsigned short %s", "int %s", "unsigned long %s", "float %s", "double %s",
	"float _Complex %s", "double _Complex %s",
	"struct { char a[3]; } %s",
	"struct { int a, b, c; } %s",
	"struct { long a, b; } %s",
	"struct { float a; } %s",
	"struct { float a[3]; } %s",
	"struct { struct { float a, b; } a[2]; } %s",
	"struct { float a[5]; } %s",
	"struct { double a, b; } %s",
	"struct { double a, b, c; } %s",
	"struct { double a; double _Complex b; double c; } %s",
	"struct { float a; int b; } %s",
	"struct { float a, b; double c; } %s",
	"struct { long a; double b; } %s",
	"struct { float a, b; short c[2]; } %s",
	"struct { int a; float b, c; } %s",
	"struct { char a[17]; } %s",
	"union { float a[2]; double b; } %s",
	"union { float a; float b[2]; } %s",
	"union { double a[2]; int b; } %s",
}

const signaturesPrologue = `#include "signatures.h"

static int wrong;

static void fill(void *value, unsigned long size, int seed) {
	for (unsigned long i = 0; i < size; i++) ((unsigned char *)value)[i] = seed * 37 + i * 11 + 129;
}

#define PATTERN(type, seed) ({ type value; fill(&value, sizeof value, seed); value; })
#define CHECK(x, seed) ({ __typeof__(x) got = x, expected; fill(&expected, sizeof got, seed); wrong += __builtin_memcmp(&got, &expected, sizeof got) != 0; })

int take_wrong_values(void) { int n = wrong; wrong = 0; return n; }
`

// writeSignatures writes a library of functions and callbacks with random
// signatures, and the list of them for testdata/loading/signatures_test.go.
func writeSignatures(t *testing.T, library, tests string) {
	t.Helper()
	const scalarTypes, mostAggregates = 6, 4 // so that the stack stays within what purego passes
	var header, source, list strings.Builder
	for i, declaration := range passedTypes {
		fmt.Fprintf(&header, "typedef "+declaration+";\n", fmt.Sprint("type", i))
	}
	header.WriteString("int take_wrong_values(void);\n")
	source.WriteString(signaturesPrologue)
	list.WriteString("package runtimetest\n\nimport \"example.com/golden/random\"\n\n")
	list.WriteString("var takeWrongValues = random.TakeWrongValues\n\nvar signatures = []signature{\n")

	dice := rand.New(rand.NewPCG(1, 2))
	for n := range 3 * len(passedTypes) {
		// Each type is once among few values, once after many integers, and once after many floats.
		first, count := [][2]int{{0, scalarTypes}, {0, 4}, {4, 6}}[n%3], []int{dice.IntN(3), 4 + dice.IntN(5), 5 + dice.IntN(4)}[n%3]
		var types []int
		for range count {
			types = append(types, first[0]+dice.IntN(first[1]-first[0]))
		}
		types = append(types, n/3, dice.IntN(scalarTypes))
		for range dice.IntN(mostAggregates) {
			types = append(types, dice.IntN(len(passedTypes)))
		}
		var params, checks, args []string
		for i, passed := range types {
			params = append(params, fmt.Sprintf("type%d p%d", passed, i))
			checks = append(checks, fmt.Sprintf("CHECK(p%d, %d);", i, i+1))
			args = append(args, fmt.Sprintf("PATTERN(type%d, %d)", passed, i+1))
		}
		result, paramList := fmt.Sprint("type", (n/3+n%3*9)%len(passedTypes)), strings.Join(params, ", ")
		prototype := fmt.Sprintf("%s function%d(%s)", result, n, paramList)
		fmt.Fprintf(&header, "%s;\ntypedef %s (*callback%[3]d)(%[4]s);\nvoid call%[3]d(callback%[3]d callback);\n", prototype, result, n, paramList)
		fmt.Fprintf(&source, "%s { %s return PATTERN(%s, 0); }\n", prototype, strings.Join(checks, " "), result)
		fmt.Fprintf(&source, "void call%[1]d(callback%[1]d callback) { CHECK(callback(%[2]s), 0); }\n", n, strings.Join(args, ", "))
		fmt.Fprintf(&list, "\t{%q, random.Function%[2]d, random.NewCallback%[2]d, random.Call%[2]d},\n", prototype, n)
	}
	must(t, os.WriteFile(filepath.Join(library, "signatures.h"), []byte(header.String()), 0o644))
	must(t, os.WriteFile(filepath.Join(library, "signatures.c"), []byte(source.String()), 0o644))
	must(t, os.WriteFile(filepath.Join(tests, "list_test.go"), []byte(list.String()+"}\n"), 0o644))
}
