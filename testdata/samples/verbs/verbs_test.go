// Package samples holds the names and signatures that the documentation promises.
package samples

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"example.com/bindings/verbs"
)

var _ func(*verbs.CQ, []verbs.WC) (int, error) = verbs.PollCQ

func TestPortAttr(t *testing.T) {
	attr := verbs.PortAttr{State: verbs.PortActive, ActiveMTU: verbs.MTU1024}
	if copied := attr; copied != attr || map[verbs.PortAttr]int{attr: 1, {}: 2}[copied] != 1 {
		t.Error("a PortAttr does not copy, compare or hash as a value")
	}
	if got := fmt.Sprint(attr); !strings.HasPrefix(got, "{State:IBV_PORT_ACTIVE MaxMTU:MTU(0) ActiveMTU:IBV_MTU_1024 ") {
		t.Errorf("got %s", got)
	}
	members := 0
	for _, field := range reflect.VisibleFields(reflect.TypeOf(attr)) {
		if field.IsExported() {
			members++
		}
	}
	if members < 22 {
		t.Errorf("%d members are fields", members)
	}
}

func TestCalls(t *testing.T) {
	var wc verbs.WC
	wc.SetImmData(7)
	if wc.ImmData() != 7 || wc.Status != verbs.WCSuccess {
		t.Errorf("got %v", wc)
	}
	if got := verbs.WCStatusStr(wc.Status); got != "success" {
		t.Errorf("libibverbs calls success %q", got)
	}
}
