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

// SQLite must copy text that comes with SQLITE_TRANSIENT, whichever function takes it.
func TestTransient(t *testing.T) {
	var db sqlite3.Sqlite3
	sqlite3.Open(cString(":memory:"), &db)
	defer sqlite3.Close(db)
	var statement sqlite3.Stmt
	sqlite3.PrepareV2(db, cString("select ? + cast(? as text)"), -1, &statement, nil)
	defer sqlite3.Finalize(statement)

	digits := []byte("21")
	sqlite3.BindText(statement, 1, &digits[0], 2, sqlite3.SqliteTransientArg)
	sqlite3.BindBlob(statement, 2, unsafe.Pointer(&digits[0]), 2, sqlite3.SqliteTransientArg)
	copy(digits, "99")
	if code := sqlite3.Step(statement); code != sqlite3.SqliteRow || sqlite3.ColumnInt(statement, 0) != 42 {
		t.Errorf("step: %d, value %d", code, sqlite3.ColumnInt(statement, 0))
	}
}

// The header spells the destructor's type out in each function, and one callback serves them all.
func TestOneDestructor(t *testing.T) {
	var db sqlite3.Sqlite3
	sqlite3.Open(cString(":memory:"), &db)
	defer sqlite3.Close(db)
	var statement sqlite3.Stmt
	sqlite3.PrepareV2(db, cString("select ?, ?"), -1, &statement, nil)

	released := 0
	release := sqlite3.NewDestructorType(func(data unsafe.Pointer) { released++; sqlite3.Free(data) })
	defer release.Free()
	sqlite3.BindText(statement, 1, (*byte)(sqlite3.Malloc(1)), 0, sqlite3.BindTextArg5Func(release))
	sqlite3.BindBlob(statement, 2, sqlite3.Malloc(1), 0, sqlite3.BindBlobArg5Func(release))
	if sqlite3.Finalize(statement); released != 2 {
		t.Errorf("released %d values, want 2", released)
	}
}
