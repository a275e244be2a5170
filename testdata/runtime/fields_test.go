package runtimetest

import (
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"example.com/golden/fields"
)

func TestEnums(t *testing.T) {
	want(t, fields.Blue.String(), "LAMP_BLUE")
	want(t, fields.Colour(7).String(), "Colour(7)")
	want(t, fields.Blue.IsValid(), true)
	want(t, fields.Colour(0).IsValid(), false)
}

func TestFlags(t *testing.T) {
	mode := fields.ModeBlink | fields.ModeFade
	want(t, mode.String(), "LAMP_MODE_BLINK|LAMP_MODE_FADE")
	want(t, (mode | 0x30).String(), "LAMP_MODE_BLINK|LAMP_MODE_FADE|0x30")
	want(t, fields.Mode(0).String(), "0")
	want(t, mode.Has(fields.ModeBlink|2), false)
	want(t, mode.HasAny(fields.ModeBlink|2), true)
	want(t, mode.Without(fields.ModeBlink), fields.ModeFade)
	want(t, fields.ModeFade.With(fields.ModeBlink), mode)
	want(t, mode.IsValid(), true)
	want(t, (mode | 2).IsValid(), false)
	want(t, fmt.Sprint(slices.Collect(mode.Bits())), "[LAMP_MODE_BLINK LAMP_MODE_FADE]")
	want(t, (fields.PhaseOne | fields.PhaseTwo).String(), "LAMP_PHASE_ONE|LAMP_PHASE_TWO")
}

func TestEnumsAsText(t *testing.T) {
	type settings struct {
		Colours [2]fields.Colour
		Mode    fields.Mode
	}
	in := settings{[2]fields.Colour{fields.Red, 9}, fields.ModeFade | 0x10}
	text, err := json.Marshal(in)
	wantError(t, err, nil)
	want(t, string(text), `{"Colours":["LAMP_RED","Colour(9)"],"Mode":"LAMP_MODE_FADE|0x10"}`)
	var out settings
	wantError(t, json.Unmarshal(text, &out), nil)
	want(t, out, in)
	wantText(t, fmt.Sprint(out.Mode.UnmarshalText([]byte("LAMP_MODE_FADE|LAMP_RED"))), `"LAMP_RED" is not a value of Mode`)
	wantText(t, fmt.Sprint(out.Mode.UnmarshalText([]byte("0x100000000"))), "is not a value")
	want(t, out, in)
}

func TestRetypedMembers(t *testing.T) {
	var p fields.Params
	fields.Defaults(&p, fields.ModeFade)
	growStack(2000)
	want(t, p.Mode, fields.ModeFade)
	want(t, p.Colour(), fields.Blue)
	want(t, p.Cookie, 1)
	want(t, p.NameString(), "desk")
	want(t, p.NicknameString(), "al")
	wantText(t, p.String(), `Nickname:"al"`)
	want(t, unsafe.Sizeof(p.FieldMask), 8)
	want(t, map[fields.Params]int{p: 1}[p], 1)
}

func TestMaskedSetters(t *testing.T) {
	var p fields.Params
	want(t, fields.Level(&p), -1)
	p.SetLevel(3)
	want(t, fields.Level(&p), 3)
	want(t, p.FieldMask, fields.FieldLevel)

	var pinner runtime.Pinner
	defer pinner.Unpin()
	p.SetNameString(&pinner, "attic")
	want(t, fields.NameLength(&p), 5)

	p = fields.Params{}
	p.SetNickname([8]byte{'x'})
	p.SetStop(9)
	p.SetShapeSide(1.5)
	want(t, p.FieldMask, fields.FieldNickName|fields.FieldTimer|fields.FieldShape)
	want(t, p.Shape.Side(), 1.5)
}
