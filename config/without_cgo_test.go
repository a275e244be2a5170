package config_test

import (
	"fmt"
	"testing"

	"github.com/ucxgen/ucxgen/config"
)

func TestWithoutCgo(t *testing.T) {
	for keys, want := range map[string]string{
		"without_cgo = 'purego'\nprofile = 'cuda'":            "<nil>",
		"without_cgo = 'unavailable'\nprofile = 'verbs'":      "<nil>",
		"without_cgo = 'purego'\nprofile = 'cuda'\nload = []": "c.toml:2:1: package cuda links its library, which takes cgo: without_cgo needs load",
		"without_cgo = 'ffi'\nprofile = 'cuda'":               `c.toml:2:1: without_cgo must be "unavailable" or "purego", not "ffi"`,
	} {
		c, err := config.Parse("c.toml", []byte("[[package]]\n"+keys))
		if err == nil {
			_, err = c.Resolve()
		}
		if got := fmt.Sprint(err); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", keys, got, want)
		}
	}
}
