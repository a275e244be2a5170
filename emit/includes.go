package emit

import (
	"fmt"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
)

// writeIncludes includes the library's headers, or else the package's copies of them.
func writeIncludes(b *strings.Builder, build gobind.Build) {
	copies := build.Copies
	for i, include := range build.Includes {
		if len(copies.Includes) == 0 || copies.Includes[i] == include {
			writeInclude(b, include, build.Install)
			continue
		}
		fmt.Fprintf(b, "#if __has_include(%s)\n#include %s\n#else\n#include %s\n#endif\n",
			strings.Join(copies.Originals, ") && __has_include("), include, copies.Includes[i])
	}
}

// writeInclude includes a header, or has the compiler say how to get it.
func writeInclude(b *strings.Builder, include, install string) {
	remedy := "install the library's development files"
	if install != "" {
		remedy = "install " + strings.Join(strings.Fields(install), " ")
	} else if include[0] == '"' {
		remedy = "put it back, or generate this package again"
	}
	message := fmt.Sprintf("%s is missing: %s", include[1:len(include)-1], remedy)
	fmt.Fprintf(b, "#if !__has_include(%s)\n#error %q\n#endif\n#include %[1]s\n", include, message)
}

// writeKeywordCheck has a compiler that lacks the headers' keyword say so first.
func writeKeywordCheck(b *strings.Builder, c gobind.CSide) {
	if c.Keyword == "" {
		return
	}
	message := "the headers use " + c.Keyword + " as in C23, which this compiler lacks: use a newer one, such as gcc 13"
	if c.KeywordHeader != "" {
		message += ", or list " + c.KeywordHeader + " before them and generate this package again"
	}
	fmt.Fprintf(b, `#ifdef __clang__
#define UCXGEN_LACKS_KEYWORD __is_identifier(%[1]s)
#else
#define UCXGEN_LACKS_KEYWORD (__GNUC__ < 13)
#endif
#if !defined %[1]s && UCXGEN_LACKS_KEYWORD
#error %[2]q
#endif
`, c.Keyword, message)
}
