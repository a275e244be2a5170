package live_test

import (
	"testing"

	"github.com/ucxgen/ucxgen/internal/testenv"
)

func TestUCXLeavesSignalsToGo(t *testing.T) {
	const programs = "live/testdata/signals/"
	for name, build := range map[string]func(*testing.T) program{
		"linked": func(t *testing.T) program { return generate(t, systemUCX, "ucp").build(t, programs+"program", plain) },
		"loaded": func(t *testing.T) program { return generateLoadedUCP(t).build(t, programs+"program", plain) },
		"plugin": func(t *testing.T) program {
			b := generate(t, systemUCX, "ucp")
			return b.build(t, programs+"host", plain).with("PLUGIN=" + b.build(t, programs+"plugin", plugin).path)
		},
	} {
		for _, version := range ucxVersions {
			t.Run(name+"/"+version.name, func(t *testing.T) {
				// The program calls only ucp_get_version, which is the same in every version.
				p := build(t).with(version.find(t).Env()...)
				nohup := program{path: testenv.Program(t, "nohup"), env: p.env}
				const recovered = "nil dereference: runtime error: invalid memory address"
				// Whether UCX handles faults by default depends on how it was built.
				for _, env := range [][]string{nil, {"UCX_HANDLE_ERRORS=bt"}} {
					ignoring, notified := nohup.with(env...).run(t, p.path), p.with(env...).run(t, "notify")
					wantOutput(t, ignoring, recovered, "SIGHUP is ignored: true\n")
					wantOutput(t, notified, recovered, "notified of hangup\n")
					wantNoUCXComplaint(t, ignoring+notified)
				}
			})
		}
	}
}
