// Package check holds helpers outside any test file.
package check

import "testing"

func Equal[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("got %v, want %v", got, want)
	}
}

func Note(tb testing.TB, got int) { tb.Log(got) }
