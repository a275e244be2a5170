package runtimetest

import (
	"errors"
	"fmt"
	"testing"

	"example.com/golden/refused"
)

func TestRefusedValues(t *testing.T) {
	id, err := refused.Start(refused.Signal)
	if id != 0 || !errors.Is(err, errors.ErrUnsupported) ||
		err.Error() != "refused.Start: mode cannot be BELL_SIGNAL, because it rings within a signal: unsupported operation" {
		t.Errorf("got %d, %v", id, err)
	}
	for _, mode := range []refused.Mode{refused.Thread, refused.Poll} {
		if id, err := refused.Start(mode); id != 10+int32(mode) || err != nil {
			t.Errorf("%v: got %d, %v", mode, id, err)
		}
	}

	if got := refused.Delay(1); got != 2 {
		t.Errorf("got %d", got)
	}
	defer func() {
		const want = "refused.Delay: seconds cannot be -1, because that is 100% of the time: unsupported operation"
		if got := fmt.Sprint(recover()); got != want {
			t.Errorf("the panic is %s", got)
		}
	}()
	refused.Delay(-1)
}
