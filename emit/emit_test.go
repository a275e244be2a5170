package emit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/emit"
	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/bug"
)

func TestAPanicWhilePrintingIsAnError(t *testing.T) {
	files, err := emit.Files(&gobind.Package{Name: "p", Constants: []*gobind.Constant{nil}})
	if fault, ok := errors.AsType[*bug.Error](err); !ok || files != nil || !strings.Contains(fault.Stack, "errgroup") {
		t.Errorf("got %d files and %v, want the panic of a printer's goroutine", len(files), err)
	}
}
