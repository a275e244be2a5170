package golden

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/randc"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/internal/verify"
)

var (
	batches   = flag.Int("batches", 1, "how many batches of random headers to check on each target")
	firstSeed = flag.Int("seed", 1, "the seed of the first random header")
)

// onEachTarget runs a test for this machine and for arm64.
func onEachTarget(t *testing.T, test func(t *testing.T, arch, cc string)) {
	t.Run(runtime.GOARCH, func(t *testing.T) { test(t, runtime.GOARCH, testenv.Program(t, "gcc")) })
	t.Run("cross-arm64", func(t *testing.T) {
		cross := testenv.ARM64(t)
		test(t, cross.GOARCH, cross.CC)
	})
}

func headerConfig(t *testing.T, dir, arch, text string) *config.Config {
	t.Helper()
	header := filepath.Join(dir, "c.h")
	must(t, os.WriteFile(header, []byte(text), 0o644))
	return &config.Config{Dir: dir, Targets: []string{"linux/" + arch}, Packages: []*config.Package{{Name: "bound", Headers: []string{header}}}}
}

// checkHeader checks the Go for a header against gcc, through every accessor.
func checkHeader(t *testing.T, arch, cc, text string) {
	t.Helper()
	dir := libraryModule(t, "header-"+arch)
	pkg := generate(t, headerConfig(t, dir, arch, text)).Packages[0]
	t.Log(checkAgainstGCC(t, pkg, verify.Options{}).Text())
	run(t, dir, []string{"GOARCH=" + arch, "CC=" + cc, "CGO_CFLAGS=-O1 -w -Wno-psabi -Wno-packed-bitfield-compat"}, "go", "vet", "./...")
}

// TestRandomHeaders checks many headers in one package, since compiling is what takes time.
func TestRandomHeaders(t *testing.T) {
	const headersInBatch = 40
	onEachTarget(t, func(t *testing.T, arch, cc string) {
		for batch := range *batches {
			var text strings.Builder
			for i := range headersInBatch {
				seed := *firstSeed + batch*headersInBatch + i
				text.WriteString(randc.Header(fmt.Sprintf("seed%d_", seed)).Example(seed))
			}
			checkHeader(t, arch, cc, text.String())
		}
	})
}

// TestLayoutLines checks that each line that gcc accepts is exact, or refused with a position.
func TestLayoutLines(t *testing.T) {
	lines, err := os.ReadFile(filepath.Join(testenv.Root(t), "testdata", "cases", "layout-lines.txt"))
	must(t, err)
	onEachTarget(t, func(t *testing.T, arch, cc string) {
		dir, n := t.TempDir(), 0
		var together strings.Builder
		for line := range strings.Lines(string(lines)) {
			n++
			line = strings.ReplaceAll(strings.TrimPrefix(line, "C23 "), `\n`, "\n")
			cfg := headerConfig(t, dir, arch, line)
			if exec.CommandContext(t.Context(), cc, "-fsyntax-only", "-xc", cfg.Packages[0].Headers[0]).Run() != nil {
				continue
			}
			if _, err := ucxgen.Generate(cfg); err != nil {
				if refusal, ok := errors.AsType[*diag.Error](err); !ok || refusal.Pos.Line == 0 {
					t.Errorf("line %d is refused with no position: %v", n, err)
				}
				t.Logf("line %d is refused: %v", n, err)
				continue
			}
			together.WriteString(uniqueNames(line, n))
		}
		checkHeader(t, arch, cc, together.String())
	})
}

// uniqueNames makes a line's names its own, so that all can share one header. The
// lines call their types, constants and macros by single letters.
func uniqueNames(line string, n int) string {
	line = strings.NewReplacer("#pragma once\n", "", "#include \"c.h\"\n", "").Replace(line)
	renamed := singleLetter.ReplaceAllStringFunc(line, func(token string) string {
		if len(token) > 1 || token[0] <= '9' {
			return token
		}
		return fmt.Sprintf("%s_line%d", token, n)
	})
	return renamed + "#pragma pack()\n"
}

// singleLetter matches one-letter names, and the tokens that may hold a letter that is none.
var singleLetter = regexp.MustCompile(`<\w+\.h>|'[^']*'|"[^"]*"|[\w$]+`)
