package parser_test

import (
	"testing"

	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/parser"
)

func BenchmarkParse(b *testing.B) {
	for header, find := range map[string]func(testing.TB) testenv.Library{
		"ucp/api/ucp.h":      testenv.SystemUCX,
		"uct/api/uct.h":      testenv.SystemUCX,
		"infiniband/verbs.h": testenv.SystemVerbs,
		"cuda.h":             testenv.CUDA132,
	} {
		b.Run(header, func(b *testing.B) {
			options := parser.Options{Target: hostTarget(b), Headers: []parser.Header{{Name: header}}, IncludeDirs: []string{find(b).IncludeDir}}
			b.ReportAllocs()
			for b.Loop() {
				mustParse(b, options)
			}
		})
	}
}
