package verify_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/internal/verify"
)

const (
	header   = "include/sample.h"
	goFile   = "sample/types.go"
	jsonFile = "sample/ucxgen.json"
)

// fault is an edit to the sample, and the mismatches that it must cause.
type fault struct {
	file, old, new string
	want           []string
}

// writeSample writes the sample with faults in it, and returns its package's folder.
func writeSample(t *testing.T, faults ...fault) string {
	t.Helper()
	testenv.Program(t, "gcc")
	archive, err := txtar.ParseFile("testdata/sample.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		text := string(file.Data)
		for _, f := range faults {
			if f.file != file.Name {
				continue
			}
			if strings.Count(text, f.old) != 1 {
				t.Fatalf("%s does not hold %q exactly once", f.file, f.old)
			}
			text = strings.Replace(text, f.old, f.new, 1)
		}
		archive.Files[i].Data = []byte(text)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(t.TempDir(), "with spacé")
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(root, "sample")
}

func TestCorrectPackage(t *testing.T) {
	for _, target := range []string{"linux/amd64", "linux/arm64"} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			requireTarget(t, target)
			got, err := verify.Package(t.Context(), writeSample(t), verify.Options{Target: target})
			if err != nil {
				t.Fatal(err)
			}
			want := &verify.Result{
				Package: "main", Target: target,
				Types: 7, Members: 13, BitFields: 2, Constants: 10, Unchecked: []string{"visit.arg"},
			}
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("result (-want +got):\n%s", diff)
			}
		})
	}
}

func requireTarget(t *testing.T, target string) {
	t.Helper()
	switch target {
	case "linux/" + runtime.GOARCH:
		testenv.Program(t, "gcc")
	case "linux/arm64":
		testenv.ARM64(t)
	default:
		testenv.Missing(t, "a compiler for "+target, testenv.Debian12)
	}
}

// The faults of one group do not hide each other, so one run tries them all.
var faultGroups = map[string][]fault{
	"values": {
		{goFile, "Count    = 3", "Count = 4", []string{"COUNT (Count): value is 3 in C, 4 in Go"}},
		{goFile, "1<<128 - 1", "1<<64 - 1", []string{
			"HUGE_MASK (HugeMask): value is 340282366920938463463374607431768211455 in C, 18446744073709551615 in Go"}},
		{goFile, "-1 << 100", "1<<128 - 1<<100", []string{
			"LOWEST (Lowest): value is -1267650600228229401496703205376 in C, 340282365653287863235145205935065006080 in Go"}},
		{goFile, "0x1.99999ap-04", "0.1", []string{"TENTH (Tenth): value is 0.10000000149011612 in C, 0.1 in Go"}},
		{goFile, "Copysign(0, -1)", "Copysign(0, 1)", []string{"MINUS_ZERO (MinusZero): value is -0 in C, 0 in Go"}},
		{goFile, `"a\x00b"`, `"a"`, []string{`GREETING (Greeting): value is "a\x00b" in C, "a" in Go`}},
		{goFile, `= "abc"`, `= 3`, []string{`ROOMY (Roomy): value is the string "abc" in C, the integer 3 in Go`}},
		{goFile, "Session = 1<<64 - 1", "Session = 1<<32 - 1", []string{
			"NOWHERE (Nowhere): value is 0xffffffffffffffff in C, 0xffffffff in Go"}},
		{header, "LOW = -1", "LOW = 0", []string{
			"LOW (Low): value is 0 in C, -1 in Go",
			"enum level (Level): type is unsigned in C, signed in Go"}},
	},
	"layouts": {
		{goFile, "Action PacketAction\n\t_      [6]byte", "_ [2]byte\nAction PacketAction\n_ [4]byte", []string{
			"struct packet.action (Packet.Action): offset is 16 in C, 18 in Go"}},
		{goFile, "Handler int16", "Handler uint16", []string{
			"struct packet.action.handler (PacketAction.Handler): type is signed in C, unsigned in Go"}},
		{goFile, "[8]uint64 }", "[15]uint32 }", []string{
			"struct line (Line): size is 64 in C, 60 in Go",
			"struct line (Line): alignment is 64 in C, 4 in Go"}},
		{header, "int timeout;", "short timeout;", []string{"struct options.timeout (Options.Timeout): size is 2 in C, 4 in Go"}},
		{goFile, "(p, 18), n)", "(p, 24), n)", []string{"struct packet.items (Packet.Items): offset is 18 in C, 24 in Go"}},
	},
	"getters": {
		{goFile, "int32(p.bits) << 27 >> 27", "int32(p.bits & 0x1f)", []string{
			"struct packet.delta (Packet.Delta): where C reads -1, Delta returns 31"}},
		{goFile, "p.bits >> 5 & 1", "p.bits >> 6 & 1", []string{
			"struct packet.ready (Packet.Ready): it is at offset 1 bit 5, size 1 bit in C, but Ready reads offset 1 bit 6, size 1 bit"}},
		{goFile, "return *at[uint32](p, 8)", "return *at[uint32](p, 12)", []string{
			"struct packet.word (Packet.Word): it is at offset 8, size 4 in C, but Word reads offset 12, size 4"}},
		{goFile, "Real() float32               { return *at[float32]", "Real() int32 { return *at[int32]", []string{
			"struct packet.real (Packet.Real): type is float in C, signed in Go"}},
		{goFile, "at[base.Point](p, 8)", "at[base.Point](p, 4)", []string{
			"struct packet.at (Packet.At): offset is 8 in C, 4 in Go",
			"struct packet.at (Packet.At): it is at offset 8, size 8 in C, but SetAt writes offset 4, size 8"}},
		{goFile, "return *at[unsafe.Pointer](p, 8)", `panic("oops")`, []string{"struct packet.pointer (Packet.Pointer): Pointer panics: oops"}},
		{goFile, "-uintptr(room)&63", "-uintptr(room)&63+16", []string{"struct line (Line): alignment is 64 in C, 16 from NewLine"}},
	},
	"setters": {
		{goFile, "p.bits&^0x1f | uint8(v)&0x1f", "p.bits&^0x1f | uint8(v)", []string{
			"struct packet.delta (Packet.Delta): it is at offset 1, size 5 bits in C, but SetDelta writes offset 1, size 1"}},
		{goFile, "p.bits&^0x20 | ", "p.bits | ", []string{
			"struct packet.ready (Packet.Ready): SetReady(0) does not store what C does at offset 1 bit 5, size 1 bit"}},
		{goFile, "*at[uint32](p, 8) = v", "p.union = uint64(v)", []string{
			"struct packet.word (Packet.Word): it is at offset 8, size 4 in C, but SetWord also changes offset 12, size 4"}},
		{goFile, "o.Valid |= 4", "o.Valid |= 2", []string{
			"struct options.timeout (Options.Timeout): its mask bit is 0x4 in C, but SetTimeout sets offset 0 bit 1, size 1 bit"}},
		{goFile, "o.flags = int32(v)", "o.Timeout = int32(v)", []string{
			"struct options.flags (Options.Flags): it is at offset 12, size 4 in C, but SetFlags writes offset 8, size 4"}},
	},
	"missing names": {
		{header, "#define COUNT 3", "", []string{"COUNT (Count): the C compiler says: 'COUNT' undeclared"}},
		{header, "int flags;", "int other;", []string{
			"struct options.flags (Options.Flags): the C compiler says: 'struct options' has no member named 'flags'"}},
		{header, "#define TENTH 0.1f", "#define TENTH 0.1L", []string{"TENTH (Tenth): value is a long double near 0.1 in C, 0.10000000149011612 in Go"}},
		{goFile, "Wide     =", "Narrow =", []string{"WIDE (Wide): the Go compiler says: undefined: bindings.Wide"}},
		{goFile, "Tag    byte", "Label byte", []string{"struct packet.tag (Packet.Tag): Go has no such field"}},
		{goFile, "SetWord(", "PutWord(", []string{"struct packet.word (Packet.Word): Go has no method SetWord"}},
	},
	"manifest": {
		{jsonFile, `"value": "3"`, `"value": "5"`, []string{"COUNT (Count): value is 3 in C, 5 in ucxgen.json"}},
		{jsonFile, `"offset": 16`, `"offset": 20`, []string{"struct packet.action (Packet.Action): offset is 16 in C, 20 in ucxgen.json"}},
		{jsonFile, `, "new": "NewLine"`, ``, []string{
			"struct line (Line): alignment is 64 in C, 8 in Go, which has no constructor to align it"}},
	},
}

func TestFaults(t *testing.T) {
	testenv.Program(t, "gcc")
	for name, faults := range faultGroups {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, err := verify.Package(t.Context(), writeSample(t, faults...), verify.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var got, want []string
			for _, m := range result.Mismatches {
				got = append(got, m.String())
			}
			for _, f := range faults {
				want = append(want, f.want...)
			}
			if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
				t.Errorf("mismatches (-want +got):\n%s", diff)
			}
			if result.Err() == nil {
				t.Error("Err is nil")
			}
		})
	}
}

func TestCannotVerify(t *testing.T) {
	testenv.Program(t, "gcc")
	for name, test := range map[string]struct {
		fault fault
		opts  verify.Options
		want  string
	}{
		"unknown target": {opts: verify.Options{Target: "plan9/386"}, want: `unsupported target "plan9/386"`},
		"other target": {
			fault: fault{file: jsonFile, old: `, "linux/arm64"`},
			opts:  verify.Options{Target: "linux/arm64"},
			want:  "package main was not generated for linux/arm64, but for linux/amd64",
		},
		"no compiler":    {opts: verify.Options{CC: []string{"no-such-cc"}}, want: "no-such-cc is needed to compile C"},
		"missing header": {fault: fault{file: jsonFile, old: "<sample.h>", new: "<gone.h>"}, want: "header gone.h not found"},
		"broken header":  {fault: fault{file: header, old: "int x, y;", new: "int x y;"}, want: "sample.h:14:"},
		"broken Go":      {fault: fault{file: goFile, old: "math.Copysign", new: "math.Nonsense"}, want: "undefined: math.Nonsense"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := verify.Package(t.Context(), writeSample(t, test.fault), test.opts)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("error is %v, want one with %q", err, test.want)
			}
		})
	}
}
