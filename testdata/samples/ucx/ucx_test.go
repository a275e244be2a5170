// Package samples holds the names and signatures that the documentation promises.
package samples

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"example.com/bindings/ucm"
	"example.com/bindings/ucp"
	"example.com/bindings/ucs"
	"example.com/bindings/uct"
)

func checkValue[T comparable](t *testing.T, v, other T, printed string) {
	t.Helper()
	if copied := v; copied != v || v == other || map[T]int{v: 1, other: 2}[copied] != 1 {
		t.Errorf("%v does not copy, compare or hash as a value", v)
	}
	if got := fmt.Sprint(v); !strings.Contains(got, printed) {
		t.Errorf("%s lacks %s", got, printed)
	}
}

func TestWorker(t *testing.T) {
	worker := uct.Worker{ProgressQ: ucs.Callbackq{}}
	if unsafe.Sizeof(worker) != unsafe.Sizeof(worker.ProgressQ) {
		t.Error("uct_worker must hold its queue by value")
	}
	other := worker
	other.ProgressQ.FastElems[0].Arg++
	checkValue(t, worker, other, "{ProgressQ:{FastElems:[{")
}

func TestWorkerParamsField(t *testing.T) {
	var m ucp.WorkerParamsField = ucp.WorkerParamFieldThreadMode | ucp.WorkerParamFieldName //nolint:staticcheck // the type is the point
	checkValue(t, m, m&ucp.WorkerParamFieldName, "UCP_WORKER_PARAM_FIELD_THREAD_MODE|UCP_WORKER_PARAM_FIELD_NAME")
	params := ucp.WorkerParams{FieldMask: m}
	params.FieldMask |= ucp.WorkerParamFieldCPUMask
	params.FieldMask &= ucp.WorkerParamFieldCPUMask | ucp.WorkerParamFieldName
	if !params.FieldMask.Has(ucp.WorkerParamFieldName) || params.FieldMask.Has(ucp.WorkerParamFieldThreadMode) {
		t.Errorf("got %v", params.FieldMask)
	}
	if known := strings.Count(ucp.WorkerParamsField(1<<9-1).String(), "UCP_WORKER_PARAM_FIELD_"); known != 9 {
		t.Errorf("%d of 9 flags have names", known)
	}
}

func TestGlobalConfig(t *testing.T) {
	checkValue(t, ucm.GlobalConfig{LogLevel: ucs.LogLevelWarn}, ucm.GlobalConfig{}, "{LogLevel:UCS_LOG_LEVEL_WARN ")
	members := 0
	for _, field := range reflect.VisibleFields(reflect.TypeFor[ucm.GlobalConfig]()) {
		if field.IsExported() {
			members++
		}
	}
	if opts := ucm.GlobalOpts(); members < 10 || opts.LogLevel != ucs.LogLevelWarn { //nolint:staticcheck // its replacement can only set the options
		t.Errorf("%d members, and the library has %v", members, opts)
	}
}

func TestCalls(t *testing.T) {
	var params ucp.Params
	params.SetFeatures(ucp.FeatureTag)
	ctx, err := ucp.Init(&params, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer ucp.Cleanup(ctx)
	worker, err := ucp.WorkerCreate(ctx, &ucp.WorkerParams{})
	if err != nil {
		t.Fatal(err)
	}
	defer ucp.WorkerDestroy(worker)
	if events := ucp.WorkerProgress(worker); events != 0 {
		t.Errorf("%d events on an idle worker", events)
	}
	if _, err := ucp.EPCreate(worker, &ucp.EPParams{}); !errors.Is(err, ucs.ErrInvalidParam) {
		t.Errorf("an endpoint with no address: %v", err)
	}
	var _ func(ucp.EP, unsafe.Pointer, uint, ucp.Tag, *ucp.RequestParam) (ucp.Request, error) = ucp.TagSendNbx //nolint:staticcheck // likewise
}
