// Tagged sends messages of 8 B to 16 MiB to another process, which echoes them.
// Package link says how to run it.
package main

import (
	"bytes"
	"fmt"

	"github.com/ucxgen/ucxgen/examples/ucp/link"
	"github.com/ucxgen/ucxgen/generated/ucp"
)

// UCP changes protocol as messages grow: inline, then copied, then rendezvous.
var sizes = []int{8, 64, 512, 4 << 10, 32 << 10, 256 << 10, 2 << 20, 16 << 20}

func main() {
	link.Main(ucp.FeatureTag, server, client)
}

func server(l *link.Link) error {
	for i := range sizes {
		message, err := l.Receive(ucp.Tag(i))
		if err != nil {
			return err
		}
		fmt.Printf("tag %d: %s\n", i, link.Describe(message))
		if err := l.Send(ucp.Tag(i), message); err != nil {
			return err
		}
	}
	return nil
}

func client(l *link.Link) error {
	for i, size := range sizes {
		message := link.Payload(byte(i), size)
		if err := l.Send(ucp.Tag(i), message); err != nil {
			return err
		}
		echo, err := l.Receive(ucp.Tag(i))
		if err != nil {
			return err
		}
		if !bytes.Equal(echo, message) {
			return fmt.Errorf("the echo of %d bytes differs", size)
		}
		fmt.Printf("echo %d: %s\n", i, link.Describe(echo))
	}
	return nil
}
