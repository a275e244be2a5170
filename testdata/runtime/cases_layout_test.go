package runtimetest

import (
	"encoding/binary"
	"fmt"
	"testing"
	"unsafe"

	"example.com/golden/anonymous_union"
	"example.com/golden/bitfield_signed"
	"example.com/golden/bitfield_straddle"
	"example.com/golden/callback_member"
	"example.com/golden/enum_packed"
	"example.com/golden/flexible_array"
	"example.com/golden/int128_member"
	"example.com/golden/nested_struct_types"
	"example.com/golden/pragma_pack"
)

func TestAnonymousUnion(t *testing.T) {
	w := anonymous_union.WorkRequest{Opcode: 1, Flags: 2}
	want(t, unsafe.Sizeof(w), 32)
	want(t, unsafe.Alignof(w), 8)
	anonymous_union.WorkRequestTarget(&w, 0x1122334455667788, 9)
	want(t, w.RemoteAddr(), 0x1122334455667788)
	want(t, w.RemoteKey(), 9)
	want(t, w.Immediate(), 0x55667788)
	want(t, w.InlineData()[8], 9)
	w.SetImmediate(5)
	want(t, anonymous_union.WorkRequestImmediate(&w), 5)
	want(t, w.RemoteAddr(), 0x1122334400000005)

	other := w
	want(t, other == w, true)
	other.InlineData()[12] = 1
	want(t, other == w, false)

	buffer := new(int)
	w.SetLocalBuffer(unsafe.Pointer(buffer))
	want(t, (*int)(w.LocalBuffer()), buffer)
}

func TestBitfieldSigned(t *testing.T) {
	var trim bitfield_signed.Trim
	bitfield_signed.TrimReset(&trim)
	want(t, fmt.Sprint(trim), "{Gain:-7 Sign:-1 Level:25 Locked:true Mode:TRIM_AUTO Drift:-5000000000}")
	trim.SetGain(-16)
	trim.SetDrift(-4)
	trim.SetLocked(false)
	want(t, bitfield_signed.TrimTotal(&trim), -20)
	want(t, trim.Locked(), false)
	want(t, trim.Mode(), bitfield_signed.TrimAuto)
}

func TestBitfieldStraddle(t *testing.T) {
	var s bitfield_straddle.LinkState
	want(t, unsafe.Sizeof(s), 16)
	bitfield_straddle.LinkStateFill(&s)
	s.SetLanes(0xFFFFFFC2)
	want(t, bitfield_straddle.LinkStateLanes(&s), 2)
	want(t, fmt.Sprint(s), "{Port:7 Speed:703710 Lanes:2 Retries:200 Epoch:2545 Credits:300 Phase:5 MTU:4096}")
}

func TestCallbackMember(t *testing.T) {
	var ops callback_member.CodecOps
	want(t, unsafe.Sizeof(ops), 48)
	callback_member.CodecOpsInit(&ops)
	copied := ops
	want(t, callback_member.CodecEncode(&copied, 21), 42)
	want(t, copied.Decode.Call(nil, 4), 8)
	want(t, copied.Revision, 4)
}

func TestEnumPacked(t *testing.T) {
	format := enum_packed.PixelFormat{Palette: enum_packed.PaletteFull, Depth: 24}
	want(t, unsafe.Sizeof(format), 8)
	want(t, unsafe.Sizeof(format.Order), 3)
	want(t, unsafe.Sizeof(format.Palette), 2)
	want(t, enum_packed.PixelFormatDepth(&format), 24)
	want(t, enum_packed.RotationFlip(enum_packed.RotateRight), -1)
	want(t, enum_packed.ChannelNone, 255)
}

func TestFlexibleArray(t *testing.T) {
	want(t, unsafe.Sizeof(flexible_array.SampleBatch{}), 8)
	want(t, unsafe.Sizeof(flexible_array.RawFrame{}), 8)
	want(t, unsafe.Sizeof(flexible_array.DirRecord{}), 16)
	batch := flexible_array.NewSampleBatch(3)
	batch.Count = 3
	copy(batch.Samples(3), []uint64{1, 20, 300})
	want(t, flexible_array.SampleBatchSum(batch), 321)
	record := flexible_array.NewDirRecord(20)
	copy(record.Name(20), "quite a long name")
	want(t, flexible_array.DirRecordInitial(record), 'q')
	want(t, len(new(flexible_array.RawFrame).Bytes(0)), 0)
	wantPanic(t, "out of range", func() { flexible_array.NewSampleBatch(-1) })
}

func TestInt128Member(t *testing.T) {
	table := int128_member.NewFlowTable()
	want(t, uintptr(unsafe.Pointer(table))%16, 0)
	want(t, unsafe.Offsetof(table.Slots), 16)
	counter := &table.Slots[1]
	want(t, unsafe.Sizeof(*counter), 48)
	want(t, unsafe.Offsetof(counter.Octets), 16)
	counter.FlowID = 77
	binary.LittleEndian.PutUint64(counter.Octets[8:], 12345)
	want(t, int128_member.FlowTableID(table, 1), 77)
	want(t, int128_member.FlowCounterHigh(*counter), 12345)
}

func TestNestedStructTypes(t *testing.T) {
	var table nested_struct_types.FanTable
	want(t, unsafe.Sizeof(table), 56)
	table.Fans[2] = nested_struct_types.FanTableFans{Kind: nested_struct_types.FanBlower}
	table.Policy.SetCurve(nested_struct_types.FanCurve{Low: 10, High: 90})
	table.Vendor = nested_struct_types.FanVendorData(0)
	want(t, nested_struct_types.FanTableKind(&table, 2), nested_struct_types.FanBlower)
	want(t, nested_struct_types.FanCurveSpan(*table.Policy.Curve()), 80)
	want(t, table.Policy.FixedPercent(), 90<<8|10)
}

func TestPragmaPack(t *testing.T) {
	header := pragma_pack.WireHeader{Kind: 1, TTL: 4000 % 256}
	header.SetLength(20)
	header.SetCookie(1 << 40)
	want(t, unsafe.Sizeof(header), 16)
	want(t, unsafe.Sizeof(pragma_pack.HostStamp{}), 16)
	want(t, pragma_pack.WireHeaderSum(&header), 1+20+1<<40+4000%256)
	var stamps [3]pragma_pack.WireStamp
	stamps[2].SetNanos(99)
	want(t, unsafe.Sizeof(stamps), 27)
	want(t, pragma_pack.WireStampAt(&stamps[0], 2), 99)
}
