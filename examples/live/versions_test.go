package live_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/ucxgen/ucxgen/internal/testenv"
)

// committed returns generated/ as it is, to build with the headers of one version.
func committed(t *testing.T, version libraryVersion) bindings {
	t.Helper()
	testenv.Program(t, "gcc")
	b := bindings{library: version.find(t), dir: filepath.Join(workDir(t), "committed-"+version.name)}
	if !version.toolkit {
		testenv.Program(t, "pkg-config")
		b.env = b.library.Env()
	}
	once(t, b.dir, "modules", func() error {
		var errs []error
		for _, extension := range []string{".mod", ".sum"} {
			text, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", "go"+extension))
			errs = append(errs, err, os.WriteFile(filepath.Join(b.dir, "examples"+extension), text, 0o644))
		}
		return errors.Join(errs...)
	})
	return b
}

// committedIfPlain gives the plain builds generated/ as it is, and the checked ones
// a package of their one version, so that both kinds are tested at the cost of one.
func committedIfPlain(t *testing.T, version libraryVersion, mode buildMode, profile string) bindings {
	t.Helper()
	if mode == plain {
		return committed(t, version)
	}
	return generate(t, version, profile)
}

// crossVersions builds a program with each version's headers, and runs it on each
// version's library. want is by library and then by headers, the older first.
func crossVersions(t *testing.T, example string, versions []libraryVersion, want func(library, headers int) []string) {
	for h, headers := range versions {
		for l, library := range versions {
			t.Run(headers.name+"/on-"+library.name, func(t *testing.T) {
				p := committed(t, headers).build(t, example, plain).with("LD_LIBRARY_PATH=" + library.find(t).LibDir)
				wantOutput(t, p.run(t), want(l, h)...)
			})
		}
	}
}

func TestUCPAcrossVersions(t *testing.T) {
	crossVersions(t, "live/testdata/ucp-versions", ucxVersions, func(library, headers int) []string {
		if library == 1 {
			return []string{
				"version: 1.22 <nil>\n", "new enough: <nil>\n", "unknown: 10 <nil>\n", "five: UCS_MEMORY_TYPE_RDMA\n", "ask: <nil>\n",
				"function: 24 false <nil>\n", "member: 42 false <nil>\n", "callback queue: false\n",
			}
		}
		return []string{
			"version: 1.13 <nil>\n", "new enough: ucp: version 1.20 of the library is unavailable: the program runs on 1.13\n",
			"unknown: 5 <nil>\n", "five: UCS_MEMORY_TYPE_LAST\n",
			"ask: ucp.DTQuery is unavailable: version 1.13 of the library lacks ucp_dt_query\n",
			"function: 0 true ", "member: 0 true ucp.EPAttrFieldUserData is unavailable: version 1.13 of the library ",
			[]string{"callback queue: true\n", "callback queue: false\n"}[headers],
		}
	})
}

func TestVerbsAcrossVersions(t *testing.T) {
	crossVersions(t, "live/testdata/verbs-versions", []libraryVersion{systemVerbs, verbs65}, func(library, headers int) []string {
		want := [][]string{
			{"version: 44.0 <nil>\n", "the program runs on 44.0\n", "version 44.0 of the library lacks ibv_wr_opcode_str\n"},
			{"version: 65.0 <nil>\n", "new enough: <nil>\n", `function: "send" <nil>`},
		}[library]
		if library == 1 && headers == 1 {
			return append(want, "member: <nil>\n", "inline: true\n")
		}
		return append(want, "member: verbs.PortAttr.ActiveSpeedEx is unavailable: ", "inline: false\n")
	})
}
