package config

import (
	"fmt"
	"testing"
)

func TestCallbackSlotsHaveALimit(t *testing.T) {
	const refusal = "c.toml:4:1: callback_slots must be from 1 to 65536"
	for slots, want := range map[int]string{-1: refusal, 1: "<nil>", 65536: "<nil>", 65537: refusal} {
		_, err := Parse("c.toml", fmt.Appendf(nil, "[[package]]\nname = 'x'\nheaders = ['x.h']\ncallback_slots = %d", slots))
		if fmt.Sprint(err) != want {
			t.Errorf("%d slots: got %v, want %s", slots, err, want)
		}
	}
}
