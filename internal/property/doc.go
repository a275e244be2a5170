// Package property tests the generator on random headers with random rules.
// Generation either refuses a rule at its line, or gives a package that builds,
// vets and verifies. It holds only tests.
//
// To cover a new rule, add a row to one of the tables in rules_test.go.
package property
