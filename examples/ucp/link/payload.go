package link

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
)

// Payload returns size bytes of noise, the same for the same seed.
func Payload(seed byte, size int) []byte {
	payload := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(payload) // it cannot fail
	return payload
}

// Describe gives the size and digest of some data, to compare between the sides.
func Describe(data []byte) string {
	return fmt.Sprintf("%d bytes with SHA-256 %x", len(data), sha256.Sum256(data))
}
