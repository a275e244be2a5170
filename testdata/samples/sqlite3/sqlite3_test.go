// Package samples calls a library that was bound with no configuration.
package samples

import (
	"testing"
	"unsafe"

	"example.com/bindings/sqlite3"
)

func cString(s string) *byte { return unsafe.StringData(s + "\x00") }

func TestQuery(t *testing.T) {
	var db sqlite3.Sqlite3
	if code := sqlite3.Open(cString(":memory:"), &db); code != 0 {
		t.Fatalf("open: %d", code)
	}
	defer sqlite3.Close(db)
	var statement sqlite3.Stmt
	if code := sqlite3.PrepareV2(db, cString("select 6 * 7"), -1, &statement, nil); code != 0 {
		t.Fatalf("prepare: %d", code)
	}
	defer sqlite3.Finalize(statement)
	if code := sqlite3.Step(statement); code != sqlite3.SqliteRow || sqlite3.ColumnInt(statement, 0) != 42 {
		t.Errorf("step: %d, value %d", code, sqlite3.ColumnInt(statement, 0))
	}
}
