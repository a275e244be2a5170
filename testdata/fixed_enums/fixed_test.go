package fixedtest

import (
	"fmt"
	"testing"
	"unsafe"

	"example.com/bindings/fixed"
)

func TestFixedEnums(t *testing.T) {
	r := fixed.ReadBack(fixed.High, fixed.Yes, fixed.Back, -7)
	got := fmt.Sprintln(r.Level, r.Valid, r.Drift, r.Code, r.Coarse(), r.Mask,
		unsafe.Sizeof(r.Level), unsafe.Sizeof(r.Valid), unsafe.Sizeof(r.Drift), unsafe.Sizeof(r.Code), unsafe.Sizeof(r.Mask),
		fixed.IsHigh(fixed.High), fixed.IsHigh(fixed.Low), fixed.IsValid(&r), fixed.Truth(256))
	if want := "HIGH YES BACK Code(-7) Level(5) MASK_LAST 1 1 2 1 8 YES NO YES YES\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
