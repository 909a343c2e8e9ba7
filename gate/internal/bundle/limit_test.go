package bundle

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEntriesAreLimited(t *testing.T) {
	sum := tally{entries: maxEntries - 1}
	require.NoError(t, sum.add("last", 0))
	require.ErrorContains(t, sum.add("one more", 0), "limit of 500000 entries")
}
