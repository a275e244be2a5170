// Package golden tests the generator from headers to running code. It has only tests.
//
// Each header in testdata/cases is bound with no configuration, and each config
// in testdata/rules with its own. The output is compared with testdata/golden,
// checked against gcc, and called by the tests in testdata/runtime.
package golden
