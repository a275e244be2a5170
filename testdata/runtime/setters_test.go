package runtimetest

import (
	"testing"

	"example.com/golden/setters"
)

func TestTypedSetters(t *testing.T) {
	var params setters.Params
	want(t, setters.Flags(&params), 99)
	params.SetSendFlags(setters.SendReply)
	want(t, setters.Flags(&params), 2)

	// An enum of one byte still sets the whole member.
	params.SetFlags(0xffffffff)
	params.SetCloseMode(setters.CloseForce)
	want(t, setters.Flags(&params), 1)

	params.SetBefore(7)
	params.SetAfter(7)
	params.SetField(setters.FieldFlags)
	want(t, [...]uint32{params.Before(), params.Mode(), params.After()}, [...]uint32{7, 1, 7})
}
