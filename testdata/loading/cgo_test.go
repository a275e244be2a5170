//go:build cgo

package runtimetest

const hasCgo = true
