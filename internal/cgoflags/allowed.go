package cgoflags

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// allowedForLinker matches what the go command lets a #cgo line give a Linux
// linker. TestLinkerFlagsAgreeWithGo holds it to that.
var allowedForLinker = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`-[lLFOg](?:[^@-].*)?`,
	`-(?:f|fno-)?(?:pic|PIC|pie|PIE)|-f(?:no-)?openmp(?:-simd)?|-fsanitize=.+`,
	`-m(?:abi|arch|cpu|cmodel|tls-dialect|tune)=.+|-m(?:no-)?(?:relax|strict-align)`,
	`-pthread|-rdynamic|-shared|-v|--?static[-a-z0-9+]*|--?stdlib=.+`,
	`-Wl,--(?:no-)?(?:allow-multiple-definition|allow-shlib-undefined|as-needed|export-dynamic|warn-[^,]+)`,
	`-Wl,--(?:(?:start|end)-group|(?:push|pop)-state|(?:en|dis)able-new-dtags|no-undefined|hash-style=(?:sysv|gnu|both))`,
	`-Wl,-(?:Bdynamic|Bstatic|Bsymbolic-functions|-?static|O\d+|dn|dy|E|s|e[=,][[:alnum:]]+|-?unresolved-symbols=[^,]+)`,
	`-Wl,-(?:R,?|(?:rpath|rpath-link|-just-symbols|-?wrap|undefined)[=,])[^,@-][^,]*`,
	`-Wl(?:,-z,(?:relro|now|execstack|noexecstack))+`,
	`(?:[\w/]|\./|\$\{SRCDIR\}).*\.(?:a|o|so)`,
}, "|") + `)$`)

// takeAWord are the flags whose value may be the next word.
var takeAWord = []string{"-l", "-L", "--sysroot", "-target", "-Wl,-rpath", "-Wl,-R", "-Wl,--just-symbols"}

// CheckAllowed returns an error, which has the remedy, if the go command refuses
// some of a #cgo line's linker flags until it is told to trust them.
func CheckAllowed(flags []string) error {
	var refused, patterns []string
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; {
		case slices.Contains(takeAWord, flag):
			i++
		case !allowedForLinker.MatchString(flag) && !slices.Contains(refused, flag):
			refused = append(refused, flag)
			patterns = append(patterns, strings.ReplaceAll(regexp.QuoteMeta(flag), regexp.QuoteMeta(srcdir), ".*"))
		}
	}
	if len(refused) == 0 {
		return nil
	}
	return fmt.Errorf("go build refuses %s unless it has CGO_LDFLAGS_ALLOW='%s'", strings.Join(refused, " and "), strings.Join(patterns, "|"))
}
