package explain_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ucxgen/ucxgen/internal/explain"
	"github.com/ucxgen/ucxgen/manifest"
)

const sample = `{"format": 1, "package": "ring", "targets": ["linux/amd64", "linux/arm64"], "decls": [
{"kind": "record", "c": "struct ring_slot", "also": ["ring_slot_t"], "go": "Slot", "size": 16, "align": 8, "members": [
  {"c": "tag", "go": "Tag", "ctype": "char", "gotype": "byte", "offset": 0, "size": 1},
  {"c": "ready", "get": "Ready", "set": "SetReady", "ctype": "unsigned", "gotype": "uint32", "offset": 1, "width": 3},
  {"c": "word", "get": "Word", "set": "SetWord", "ctype": "long", "gotype": "int64", "offset": 8, "size": 8},
  {"c": "half", "get": "Half", "set": "SetHalf", "ctype": "int", "gotype": "int32", "offset": 8, "size": 4}]},
{"kind": "function", "c": "ring_slot", "go": "SlotFunc"},
{"kind": "function", "c": "ring_create", "also": ["ring_create_v2"], "go": "Create"},
{"kind": "constant", "c": "RING_PAGE", "go": "Page", "value": "4096"}
], "variants": {"linux/arm64": {"decls": [{"kind": "constant", "c": "RING_PAGE", "go": "Page", "value": "65536"}]}}}`

func name(t *testing.T, query string) (string, error) {
	t.Helper()
	m, err := manifest.Decode("sample", []byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	return explain.Name([]manifest.Package{{Manifest: m, Dir: "ring"}}, nil, query)
}

func TestSpellings(t *testing.T) {
	const (
		record = "struct ring_slot is ring.Slot"
		member = "struct ring_slot.ready is ring.Slot.Ready"
	)
	for query, want := range map[string][]string{
		"struct  ring_slot":   {record},
		"ring_slot_t":         {record},
		"Slot":                {record},
		"ring.Slot":           {record},
		"ring_slot":           {record, "ring_slot is ring.SlotFunc"},
		"ring_create_v2":      {"ring_create is ring.Create"},
		"ring_slot.ready":     {member},
		"ring_slot_t->ready":  {member},
		"ring.Slot.SetReady":  {member},
		"ready":               {member},
		"ring.ring_create_v2": {"ring_create is ring.Create"},
	} {
		text, err := name(t, query)
		if err != nil {
			t.Errorf("%s: %v", query, err)
		}
		var headings []string
		for line := range strings.Lines(text) {
			if line != "\n" && line[0] != ' ' {
				headings = append(headings, strings.TrimSpace(line))
			}
		}
		if diff := cmp.Diff(want, headings); diff != "" {
			t.Errorf("%s (-want +got):\n%s", query, diff)
		}
	}
}

func TestDescriptions(t *testing.T) {
	for query, want := range map[string]string{
		"Slot": `struct ring_slot is ring.Slot
  kind    struct
  size    16, aligned to 8
  also    ring_slot_t
  folder  ring

  offset   size    C      C type    Go
  0        1       tag    char      Tag byte
  1        3 bits  ready  unsigned  Ready() uint32, SetReady
  1 bit 3  5 bits  -      -         (padding)
  2        6       -      -         (padding)
  8        8       word   long      Word() int64, SetWord
  8        4       half   int       Half() int32, SetHalf
`,
		"Page": `RING_PAGE is ring.Page
  kind    constant
  value   4096 (0x1000)
  folder  ring
  target  linux/amd64

RING_PAGE is ring.Page
  kind    constant
  value   65536 (0x10000)
  folder  ring
  target  linux/arm64
`,
	} {
		got, err := name(t, query)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", query, diff)
		}
	}
}

func TestNearMatches(t *testing.T) {
	for query, want := range map[string][]string{
		"ring_craete":    {"ring_create"},
		"ring.create":    {"ring.Create", "ring.ring_create", "ring.ring_create_v2"},
		"ring_page":      {"RING_PAGE"},
		"Slot.Redy":      {"Slot.Ready", "Slot.ready"},
		"struct ring_sl": {"struct ring_slot"},
		"unrelated":      nil,
	} {
		_, err := name(t, query)
		notFound, ok := errors.AsType[*explain.NotFoundError](err)
		if !ok {
			t.Fatalf("%s: error is %v", query, err)
		}
		if diff := cmp.Diff(want, notFound.Near); diff != "" {
			t.Errorf("%s (-want +got):\n%s", query, diff)
		}
	}
}
