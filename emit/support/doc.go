// Package support is the fixed code of generated packages. Each file is copied
// into the packages that need it, with the package's own symbol prefix, libraries
// and number of callback slots, so they import only the standard library, and
// purego if their config asks for it.
//
// Unexported names start with ucxgen because they share a package with names
// from C, and perhaps with hand-written code.
package support
