package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
)

func TestOnlyTheSameContextJoins(t *testing.T) {
	s := store.Open(t.TempDir())
	start := func(context string) (string, *store.Supervision) {
		handle, duty, err := s.Start(t.Context(), history.Subject{Label: "unit"}, history.Start{Context: context})
		require.NoError(t, err)
		return handle, duty
	}
	first, duty := start("good")
	duties := []*store.Supervision{duty}
	for _, context := range []string{"bad", "bad", ""} {
		handle, duty := start(context)
		require.NotNil(t, duty, "%q joined", context)
		assert.Equal(t, first, duty.Beside)
		a, err := s.Find(handle)
		require.NoError(t, err)
		assert.True(t, a.Independent, "only one live attempt can be joined")
		duties = append(duties, duty)
	}
	joined, duty := start("good")
	assert.Nil(t, duty)
	assert.Equal(t, first, joined)
	for _, duty := range duties {
		require.NoError(t, duty.Finish(t.Context(), history.Finish{State: history.Failed}))
	}
}
