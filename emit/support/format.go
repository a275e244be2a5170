package support

// #include <stdarg.h>
// #include <stdio.h>
//
// // On both targets a function receives a va_list as the address of one.
// static int ucxgen_format(char *text, size_t size, const char *format, char *list) {
// 	va_list arguments;
// 	va_copy(arguments, *(va_list *)list);
// 	int length = vsnprintf(text, size, format, arguments);
// 	va_end(arguments);
// 	return length;
// }
import "C"

import "unsafe"

// ucxgenFormat returns what vprintf would print, or the format itself if vprintf would fail.
func ucxgenFormat(format, list *C.char) string {
	if format == nil {
		return ""
	}
	for size := 256; ; {
		text := make([]byte, size)
		length := int(C.ucxgen_format((*C.char)(unsafe.Pointer(&text[0])), C.size_t(size), format, list))
		switch {
		case length < 0:
			return ucxgenGoString(unsafe.Pointer(format))
		case length < size:
			return unsafe.String(&text[0], length)
		}
		size = length + 1
	}
}
