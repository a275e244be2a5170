package main

import (
	"bytes"
	"errors"
	"runtime"
	"unsafe"

	"github.com/ucxgen/ucxgen/generated/cuda"
)

const ptx = `
.version 6.3
.target sm_50
.address_size 64
.visible .global .align 4 .u32 stored;
.visible .entry store(.param .u8 unused, .param .u32 value)
{
	.reg .u32 %value;
	ld.param.u32  %value, [value];
	st.global.u32 [stored], %value;
	ret;
}
` + "\x00"

func code(stream cuda.Stream) {
	// Option values are integers, and one of these is an address.
	log := make([]byte, 1024)
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&log[0])
	_, err := cuda.ModuleLoadDataEx([]byte(".version 6.3\n.target sm_50\nnonsense\x00"),
		[]cuda.JITOption{cuda.JITErrorLogBuffer, cuda.JITErrorLogBufferSizeBytes},
		[]uintptr{uintptr(unsafe.Pointer(&log[0])), uintptr(len(log))})
	want("bad PTX", errors.Is(err, cuda.ErrorInvalidPTX), true)
	want("compiler's log", bytes.Contains(log, []byte("nonsense")), true)

	linker := must(cuda.LinkCreate(nil, nil))
	check(cuda.LinkAddData(linker, cuda.JITInputPTX, []byte(ptx), "", nil, nil))
	image := must(cuda.LinkComplete(linker))
	want("linked image", string(image[:4]), "\x7fELF")
	module := must(cuda.ModuleLoadData(image))
	check(cuda.LinkDestroy(linker))

	functions := make([]cuda.Function, must(cuda.ModuleGetFunctionCount(module)))
	check(cuda.ModuleEnumerateFunctions(functions, module))
	store := must(cuda.ModuleGetFunction(module, "store"))
	want("enumerated function", functions[0], store)
	want("a string through a pointer", must(cuda.FuncGetName(store)), "store")
	offset, size, err := cuda.FuncGetParamInfo(store, 0)
	check(err)
	want("parameter's offset and size", [2]uint{offset, size}, [2]uint{0, 1})

	// The driver calls this on the calling thread, and uses its result.
	shared := cuda.NewOccupancyB2DSize(func(blockSize int32) uint { return uint(blockSize/64) << 20 })
	defer shared.Free()
	_, blockSize, err := cuda.OccupancyMaxPotentialBlockSize(store, shared, 0, 0)
	check(err)
	want("block size that the callback allows", blockSize, 32)

	unused, value := new(uint8(1)), new(uint32(77))
	pinner.Pin(unused)
	pinner.Pin(value)
	config := cuda.LaunchConfig{GridDimX: 1, GridDimY: 1, GridDimZ: 1, BlockDimX: 1, BlockDimY: 1, BlockDimZ: 1, Stream: stream}
	check(cuda.LaunchKernelEx(&config, store, []unsafe.Pointer{unsafe.Pointer(unused), unsafe.Pointer(value)}, nil))
	check(cuda.StreamSynchronize(stream))
	stored, size, err := cuda.ModuleGetGlobal(module, "stored")
	check(err)
	want("global's size", size, 4)
	want("kernel's result", word(stored), 77)
	check(cuda.ModuleUnload(module))
}

func graph(ctx cuda.Context, stream cuda.Stream) {
	ptr, calls := must(cuda.MemAlloc(4)), make(chan uintptr, 2)
	host := cuda.NewHostFn(func(userData uintptr) { calls <- userData })
	defer host.Free()

	g := must(cuda.GraphCreate(0))
	fill := must(cuda.GraphAddMemsetNode(g, nil, &cuda.MemsetNodeParams{Dst: ptr, Value: 21, ElementSize: 4, Width: 1, Height: 1}, ctx))
	report := must(cuda.GraphAddHostNode(g, []cuda.GraphNode{fill}, &cuda.HostNodeParams{Fn: host, UserData: 8}))
	want("node type", must(cuda.GraphNodeGetType(report)), cuda.GraphNodeTypeHost)

	// Counts that go in as a capacity and come out as a length.
	want("nodes counted", must(cuda.GraphGetNodes(g, nil)), 2)
	want("nodes that fit", must(cuda.GraphGetNodes(g, make([]cuda.GraphNode, 1))), 1)
	from, to := make([]cuda.GraphNode, 3), make([]cuda.GraphNode, 3)
	want("edges stored", must(cuda.GraphGetEdges(g, from, to, nil)), 1)
	want("edge", [2]cuda.GraphNode{from[0], to[0]}, [2]cuda.GraphNode{fill, report})

	exec := must(cuda.GraphInstantiate(g, 0))
	check(cuda.GraphLaunch(exec, stream))
	check(cuda.StreamSynchronize(stream))
	want("host node", <-calls, 8)
	want("memset node", word(ptr), 21)

	want("enabled", must(cuda.GraphNodeGetEnabled(exec, fill)), true)
	check(cuda.GraphNodeSetEnabled(exec, fill, false))
	want("disabled", must(cuda.GraphNodeGetEnabled(exec, fill)), false)

	must(cuda.GraphAddEmptyNode(g, nil))
	info, err := cuda.GraphExecUpdate(exec, g)
	want("refused update", errors.Is(err, cuda.ErrorGraphExecUpdateFailure), true)
	want("a result beside an error", info.Result, cuda.GraphExecUpdateErrorTopologyChanged)

	check(cuda.GraphExecDestroy(exec))
	check(cuda.GraphDestroy(g))
	check(cuda.MemFree(ptr))
}

func capture(stream cuda.Stream) {
	ptr := must(cuda.MemAlloc(4))
	check(cuda.StreamBeginCapture(stream, cuda.StreamCaptureModeThreadLocal))
	check(cuda.MemsetD32Async(ptr, 1, 1, stream))

	// These slices are views of the driver's memory.
	status, _, capturing, dependencies, edges, err := cuda.StreamGetCaptureInfo(stream)
	check(err)
	want("capture status", status, cuda.StreamCaptureStatusActive)
	want("dependencies and their data", [2]int{len(dependencies), len(edges)}, [2]int{1, 1})
	want("captured node", must(cuda.GraphNodeGetType(dependencies[0])), cuda.GraphNodeTypeMemset)

	g := must(cuda.StreamEndCapture(stream))
	want("captured graph", g, capturing)
	check(cuda.GraphDestroy(g))
	check(cuda.MemFree(ptr))
}
