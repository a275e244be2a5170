package runtimetest

import (
	"fmt"
	"math"
	"testing"
	"unsafe"

	"example.com/golden/enum_high_bit"
	"example.com/golden/enum_macro_same_name"
	"example.com/golden/macro_float"
	"example.com/golden/macro_redefined"
	"example.com/golden/macro_struct_version"
	"example.com/golden/macro_unsigned"
	"example.com/golden/pointer_sentinel"
)

func TestEnumHighBit(t *testing.T) {
	want(t, enum_high_bit.JobStateDefault(), math.MaxUint32)
	want(t, enum_high_bit.IOBusy, -19)
	want(t, enum_high_bit.DeviceCapsAll(), 1|1<<35|1<<63)
	want(t, enum_high_bit.DeviceCapsAll().String(), "CAP_SEND|CAP_ATOMIC|CAP_VENDOR")
	want(t, enum_high_bit.SeekLimitLarge, 0x80000000)
	want(t, enum_high_bit.SeekLimitNone.String(), "SEEK_LIMIT_NONE")
	var r enum_high_bit.JobReport
	want(t, fmt.Sprint(unsafe.Sizeof(r.State), unsafe.Sizeof(r.Status), unsafe.Sizeof(r.Caps), unsafe.Sizeof(r.Limit)), "4 4 8 8")
}

func TestEnumMacroSameName(t *testing.T) {
	want(t, enum_macro_same_name.TransportCountConst, 2)
	want(t, enum_macro_same_name.TransportCount(), 2)
	want(t, enum_macro_same_name.TransportShm, 1)
	want(t, enum_macro_same_name.MediumFiber, 5)
	want(t, enum_macro_same_name.MediumDefault, 4)
}

func TestMacroFloat(t *testing.T) {
	want(t, macro_float.FilterEpsilon, 2.5e-11)
	want(t, macro_float.FilterRate, 48000.0)
	want(t, macro_float.FilterGain/4, 0.5)
	want(t, float64(macro_float.FilterDecayConst), macro_float.FilterDecay())
	want(t, macro_float.FilterStep, 0.09375)
	want(t, math.Float64bits(macro_float.FilterThird), 0x3FD5555555555555)
	want(t, macro_float.FilterWholeHalf, 3.0)
	want(t, math.IsInf(float64(macro_float.FilterCeiling()), 1), true)
	want(t, math.IsNaN(float64(macro_float.FilterUnset())), true)
	want(t, math.Float64bits(macro_float.FilterNegZero()), 1<<63)
}

func TestMacroRedefined(t *testing.T) {
	want(t, macro_redefined.RingDepth, 64)
	want(t, macro_redefined.RingBytes, 512)
	want(t, macro_redefined.RingLegacyDepth, 16)
	want(t, len(macro_redefined.SmallRing{}.Slots), 16)
	want(t, len(macro_redefined.SmallRing{}.Spare), 3)
	want(t, len(macro_redefined.LargeRing{}.Slots), 64)
}

func TestMacroStructVersion(t *testing.T) {
	want(t, macro_struct_version.SensorInfoV2Const, 0x02000018)
	want(t, macro_struct_version.SensorZoneOffset, 16)
	want(t, macro_struct_version.SensorStale, 16)
	info := macro_struct_version.SensorInfoV2{Version: macro_struct_version.SensorInfoV2Const}
	want(t, macro_struct_version.SensorQuery(&info), 0)
	want(t, info.Serial, 9001)
}

func TestMacroUnsigned(t *testing.T) {
	want(t, macro_unsigned.SlotAny, 4294967295)
	want[uint64](t, macro_unsigned.SlotNever, math.MaxUint64)
	want[uint64](t, macro_unsigned.SlotOwnerBit, 1<<63)
	want[uint64](t, macro_unsigned.SlotPageMask, 1<<64-4096)
	want(t, macro_unsigned.SlotReserved, 4294967280)
	want(t, macro_unsigned.SlotHalf, math.MaxInt32)
	want(t, macro_unsigned.SlotByte, 52)
	want(t, macro_unsigned.SlotBias, -128)
	want(t, macro_unsigned.SlotStride, 32)
	want(t, macro_unsigned.SlotSignedLess, 0)
	want(t, macro_unsigned.SlotMode, 0o640)
}

func TestPointerSentinel(t *testing.T) {
	queue, status := pointer_sentinel.QueueCurrent(), pointer_sentinel.QueueFlush(pointer_sentinel.QueueNone)
	growStack(2000)
	want(t, queue, pointer_sentinel.QueuePerThread)
	want(t, status, pointer_sentinel.StatusFailed)
	want(t, pointer_sentinel.StatusCode(status), -1)
	want(t, pointer_sentinel.QueueFlush(pointer_sentinel.QueueDefault), 0)
}
