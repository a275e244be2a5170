package cgoflags_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/internal/cgoflags"
)

var paths = cgoflags.Paths{Base: "/mod/conf", Package: "/mod/gen/p", Root: "/mod"}

func TestPaths(t *testing.T) {
	for path, want := range map[string]string{
		"inc":           "${SRCDIR}/../../conf/inc",
		"/mod/gen/p":    "${SRCDIR}",
		"../gen/p/my é": "${SRCDIR}/my é",
		"../../outside": "/outside",
		"/module/inc":   "/module/inc",
		"${SRCDIR}/lib": "${SRCDIR}/lib",
	} {
		if got := paths.Path(path); got != want {
			t.Errorf("Path(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestLinkerFlags(t *testing.T) {
	got := paths.LinkerFlags([]string{"-L/mod/lib", "-L", "/mod/gen", "-lfoo", "../gen/p/libbar.a", "-Wl,-rpath,$ORIGIN", "-L/opt"})
	want := []string{"-L${SRCDIR}/../../lib", "-L", "${SRCDIR}/..", "-lfoo", "${SRCDIR}/libbar.a", "-Wl,-rpath,$ORIGIN", "-L/opt"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestIncludeFile(t *testing.T) {
	for path, want := range map[string]string{"a.h": `"../../conf/a.h"`, "/opt/(b).h": `"/opt/(b).h"`, `a".h`: "", "a*/b.h": "", "a\n.h": ""} {
		if got, err := paths.IncludeFile(path); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("IncludeFile(%q) = %q, %v", path, got, err)
		}
	}
}

func TestCheck(t *testing.T) {
	for flag, accepted := range map[string]bool{
		"-I${SRCDIR}/my é": true, "-DA=1": true, "-Wl,-rpath,$ORIGIN": true,
		"-DA=-1": false, `-DA="b"`: false, "-I/a(b)": false, "-la\n#cgo LDFLAGS: -lb": false,
	} {
		if err := cgoflags.Check(flag); (err == nil) != accepted {
			t.Errorf("Check(%q) = %v", flag, err)
		}
	}
}
