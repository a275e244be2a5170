// Peerfailure shows the endpoint's error callback, which package link installs.
// Start both sides as that package says, and then kill either one.
package main

import (
	"fmt"

	"github.com/ucxgen/ucxgen/examples/ucp/link"
	"github.com/ucxgen/ucxgen/generated/ucp"
)

const greetingTag = 1

func main() {
	link.Main(ucp.FeatureTag, outlivePeer, outlivePeer)
}

func outlivePeer(l *link.Link) error {
	if err := l.Send(greetingTag, []byte("hello")); err != nil {
		return err
	}
	greeting, err := l.Receive(greetingTag)
	if err != nil {
		return err
	}
	if err := l.PrintTransports(); err != nil {
		return err
	}
	fmt.Printf("the peer says %s\n", greeting)

	l.Until(func() bool { return l.Failure != nil })
	fmt.Println("the error callback reported", l.Failure)
	fmt.Println("a further send gives", l.Send(greetingTag, []byte("anyone there?")))
	return nil
}
