// Package support is the fixed code of generated packages. Each file is copied
// into the packages that need it, with ucxgen_package_ replaced by the package's
// own prefix, so they import only the standard library.
//
// Unexported names start with ucxgen because they share a package with names
// from C, and perhaps with hand-written code.
package support
