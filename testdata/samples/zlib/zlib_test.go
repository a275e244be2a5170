// Package samples calls a library that was bound with no configuration.
package samples

import (
	"bytes"
	gozlib "compress/zlib"
	"hash/crc32"
	"io"
	"testing"

	"example.com/bindings/zlib"
)

func TestAgreesWithGo(t *testing.T) {
	text := bytes.Repeat([]byte("bindings "), 100)
	if got := zlib.CRC32(0, &text[0], zlib.UInt(len(text))); uint32(got) != crc32.ChecksumIEEE(text) {
		t.Errorf("the checksum is %#x", got)
	}
	packed := make([]byte, len(text))
	size := zlib.ULong(len(packed))
	if code := zlib.Compress(&packed[0], &size, &text[0], zlib.ULong(len(text))); code != zlib.ZOK {
		t.Fatalf("compress: %d", code)
	}
	reader, err := gozlib.NewReader(bytes.NewReader(packed[:size]))
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(reader); err != nil || !bytes.Equal(unpacked, text) {
		t.Errorf("got %q, %v", unpacked, err)
	}
}

// deflateInit is a macro that checks the size of z_stream.
func TestMacro(t *testing.T) {
	stream := new(zlib.ZStream)
	if code := zlib.DeflateInit(stream, zlib.ZBestSpeed); code != zlib.ZOK {
		t.Errorf("deflateInit: %d", code)
	}
}
