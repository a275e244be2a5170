package cgoflags_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/internal/cgoflags"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// goRefuses asks the go command, which with -n checks the flags and compiles nothing.
func goRefuses(t *testing.T, flags, allow string) bool {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module m\n", "m.go": "package m\n\n// #cgo LDFLAGS: " + flags + "\nimport \"C\"\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "go", "build", "-n")
	command.Dir, command.Env = dir, append(os.Environ(), "GOWORK=off", "CGO_ENABLED=1", "CGO_LDFLAGS_ALLOW="+allow)
	output, err := command.CombinedOutput()
	if err != nil && !strings.Contains(string(output), "invalid flag in #cgo LDFLAGS") {
		t.Fatalf("%v\n%s", err, output)
	}
	return err != nil
}

func TestLinkerFlagsAgreeWithGo(t *testing.T) {
	testenv.Program(t, "go")
	for _, flags := range []string{
		"-lm -L/opt/lib -L /opt/lib -pthread -static-libgcc -fopenmp ${SRCDIR}/../libx.a ./x.o /lib/libx.so -l:libx.so.1",
		"-Wl,-rpath,/opt/lib -Wl,-rpath -Wl,/opt/lib -Wl,-rpath=$ORIGIN -Wl,--no-as-needed -Wl,-Bstatic -Wl,--start-group -Wl,-z,relro,-z,now -Wl,--wrap=f",
		"-Wl,--whole-archive libx.a -Wl,--no-whole-archive",
		"-Wl,--gc-sections", "-Wl,-u,start", "-Wl,-z,defs", "-Wl,-rpath,/a,-rpath,/b", "-fuse-ld=lld", "/lib/libx.so.1",
		"-Wl,--version-script=${SRCDIR}/x.map",
	} {
		err := cgoflags.CheckAllowed(strings.Fields(flags))
		if refused := goRefuses(t, flags, ""); refused != (err != nil) {
			t.Errorf("%s: go refuses it: %t, but got %v", flags, refused, err)
		} else if refused && goRefuses(t, flags, regexp.MustCompile(`ALLOW='(.*)'`).FindStringSubmatch(err.Error())[1]) {
			t.Errorf("the remedy does not work: %v", err)
		}
	}
}
