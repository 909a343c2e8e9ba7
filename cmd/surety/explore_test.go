package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyALongExplorationShowsProgress(t *testing.T) {
	var out strings.Builder
	now := time.Unix(1, 0)
	update, finish := exploreProgress(&out, func() time.Time { return now })
	for second := range 4 {
		update(10*second, 20*second, second, 1)
		now = now.Add(time.Second)
	}
	finish()
	assert.Equal(t, "20 states, 40 transitions, depth 2, 1 queued\n", out.String())
}
