package runtimetest

import (
	"strings"
	"testing"

	logging "example.com/golden/callback_va_list"
)

func TestCallbackGetsFormattedText(t *testing.T) {
	var got string
	hook := logging.NewLogHook(func(level int32, text string, serial int64) int32 {
		got = text
		return level + int32(serial)
	})
	defer hook.Free()

	want(t, logging.LogMixed(hook), 80)
	want(t, got, "a -1 2.50 1099511627776 z 5 6 7 8%")
	for _, width := range []int{255, 256, 100000} {
		logging.LogWide(hook, int32(width))
		want(t, got, strings.Repeat(" ", width-1)+"9")
	}
	logging.LogNothing(hook)
	want(t, got, "")
}
