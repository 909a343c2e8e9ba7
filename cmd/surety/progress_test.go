package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLongWorkShowsItsStatus(t *testing.T) {
	for redraws, want := range map[bool]string{false: "second 2\n", true: "\r\x1b[Ksecond 1\r\x1b[Ksecond 2\r\x1b[Ksecond 3\r\x1b[K"} {
		var out strings.Builder
		now := time.Unix(1, 0)
		update, finish := progress{&out, redraws}.status(func() time.Time { return now })
		for second := range 4 {
			update("second %d", second)
			now = now.Add(time.Second)
		}
		finish()
		assert.Equal(t, want, out.String())
	}
}
