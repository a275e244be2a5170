package main

import (
	"encoding/binary"
	"runtime"
	"syscall"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/cuda"
)

func word(ptr cuda.DevicePtr) uint32 {
	var data [4]byte
	check(cuda.MemcpyDtoH(data[:], ptr))
	return binary.NativeEndian.Uint32(data[:])
}

func deviceMemory(stream cuda.Stream) {
	ptr := must(cuda.MemAlloc(4096))
	base, size, err := cuda.MemGetAddressRange(ptr + 100)
	check(err)
	want("range base", base, ptr)
	want("range size", size, 4096)

	var (
		memoryType cuda.MemoryType
		rangeSize  uint
		pinner     runtime.Pinner
	)
	defer pinner.Unpin()
	pinner.Pin(&memoryType)
	pinner.Pin(&rangeSize)
	check(cuda.PointerGetAttributes(
		[]cuda.PointerAttribute{cuda.PointerAttributeMemoryType, cuda.PointerAttributeRangeSize},
		[]unsafe.Pointer{unsafe.Pointer(&memoryType), unsafe.Pointer(&rangeSize)}, ptr))
	want("first attribute", memoryType, cuda.MemoryTypeDevice)
	want("second attribute", rangeSize, 4096)

	// A slice of unions, each holding a struct with a union of its own.
	writes := make([]cuda.StreamBatchMemOpParams, 2)
	for i := range writes {
		write := writes[i].WriteValue()
		write.Operation, write.Address = cuda.StreamMemOpWriteValue32, ptr+cuda.DevicePtr(4*i)
		write.SetValue(uint32(70 + i))
	}
	check(cuda.StreamBatchMemOp(stream, writes, 0))
	check(cuda.StreamSynchronize(stream))
	want("batched writes", [2]uint32{word(ptr), word(ptr + 4)}, [2]uint32{70, 71})

	// Three slices share one count, and two share another.
	check(cuda.MemcpyBatchAsync([]cuda.DevicePtr{ptr + 64, ptr + 128}, []cuda.DevicePtr{ptr + 4, ptr}, []uint{4, 4},
		[]cuda.MemcpyAttributes{{SrcAccessOrder: cuda.MemcpySrcAccessOrderStream}}, []uint{0}, stream))
	check(cuda.StreamSynchronize(stream))
	want("batched copies", [2]uint32{word(ptr + 64), word(ptr + 128)}, [2]uint32{71, 70})
	check(cuda.MemFree(ptr))
}

func hostMemory() {
	mapped := must(cuda.MemHostAlloc(64, cuda.MemHostAllocDeviceMap))
	want("host allocation", len(mapped), 64)
	want("host flags", must(cuda.MemHostGetFlags(mapped)).Has(cuda.MemHostAllocDeviceMap), true)
	check(cuda.MemsetD8(must(cuda.MemHostGetDevicePointer(mapped, 0)), 9, 64))
	check(cuda.CtxSynchronize())
	want("write to mapped memory", mapped[63], 9)
	check(cuda.MemFreeHost(mapped))

	own := make([]byte, 16*syscall.Getpagesize())
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&own[0])
	check(cuda.MemHostRegister(own, cuda.MemHostRegisterDeviceMap))
	check(cuda.MemsetD8(must(cuda.MemHostGetDevicePointer(own, 0)), 5, uint(len(own))))
	check(cuda.CtxSynchronize())
	want("write to Go's memory", own[len(own)-1], 5)
	check(cuda.MemHostUnregister(own))
}

func virtualMemory(device cuda.Device) {
	prop := cuda.MemAllocationProp{Type: cuda.MemAllocationTypePinned, Location: cuda.MemLocation{Type: cuda.MemLocationTypeDevice}}
	prop.Location.SetID(int32(device))
	size := must(cuda.MemGetAllocationGranularity(&prop, cuda.MemAllocGranularityMinimum))
	handle := must(cuda.MemCreate(size, &prop, 0))
	want("a struct as a result", must(cuda.MemGetAllocationPropertiesFromHandle(handle)).Location, prop.Location)

	ptr := must(cuda.MemAddressReserve(size, 0, 0, 0))
	check(cuda.MemMap(ptr, size, 0, handle, 0))
	check(cuda.MemSetAccess(ptr, size, []cuda.MemAccessDesc{{Location: prop.Location, Flags: cuda.MemAccessFlagsProtReadWrite}}))
	want("an enum in a wider integer", must(cuda.MemGetAccess(&prop.Location, ptr)), cuda.MemAccessFlagsProtReadWrite)
	check(cuda.MemsetD32(ptr, 11, 1))
	want("write to a mapping", word(ptr), 11)
	check(cuda.MemUnmap(ptr, size))
	check(cuda.MemAddressFree(ptr, size))
	check(cuda.MemRelease(handle))
}

func texture() {
	shape := cuda.ArrayDescriptor{Width: 4, Height: 2, Format: cuda.ADFormatUnsignedInt8, NumChannels: 1}
	array := must(cuda.ArrayCreate(&shape))
	want("array descriptor", must(cuda.ArrayGetDescriptor(array)), shape)

	in, out := &[8]byte{1, 2, 3, 4, 5, 6, 7, 8}, new([8]byte)
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(in)
	pinner.Pin(out)
	check(cuda.Memcpy2D(&cuda.Memcpy2DParams{
		SrcMemoryType: cuda.MemoryTypeHost, SrcHost: unsafe.Pointer(in), SrcPitch: 4,
		DstMemoryType: cuda.MemoryTypeArray, DstArray: array, WidthInBytes: 4, Height: 2,
	}))
	check(cuda.Memcpy2D(&cuda.Memcpy2DParams{
		SrcMemoryType: cuda.MemoryTypeArray, SrcArray: array, SrcXInBytes: 2,
		DstMemoryType: cuda.MemoryTypeHost, DstHost: unsafe.Pointer(out), DstPitch: 4, WidthInBytes: 2, Height: 2,
	}))
	want("2D copy", *out, [8]byte{3, 4, 0, 0, 7, 8, 0, 0})

	resource := cuda.ResourceDesc{ResType: cuda.ResourceTypeArray}
	resource.Res.Array().Array = array
	object := must(cuda.TexObjectCreate(&resource, &cuda.TextureDesc{Flags: cuda.TRSFReadAsInteger}, nil))
	found := must(cuda.TexObjectGetResourceDesc(object))
	want("a union in a result", found.Res.Array().Array, array)
	check(cuda.TexObjectDestroy(object))
	check(cuda.ArrayDestroy(array))
}
