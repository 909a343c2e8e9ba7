package history_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/history"
)

func digestOf(record []byte) string { return gjson.GetBytes(record, "sha256").Str }

// unwind reads the snapshot that ends in the last of the records.
func unwind(records [][]byte, lost ...string) (*history.Chain, error) {
	head := history.Snapshot{Head: digestOf(records[len(records)-1]), Lost: lost}
	return history.Unwind(unit.Name(), head, func(digest string) ([]byte, error) {
		for _, record := range records {
			if digestOf(record) == digest {
				return record, nil
			}
		}
		return nil, fs.ErrNotExist
	})
}

func TestUnwindNamesWhatIsWrongWithASnapshot(t *testing.T) {
	_, records := write(t, start(handle(1)), finish(1, history.Passed))
	_, err := unwind(records)
	require.NoError(t, err)

	_, err = unwind(records[1:])
	require.ErrorIs(t, err, fs.ErrNotExist)

	skipping := forge(t, records[1], `"sequence":2`, `"sequence":3`)
	_, err = unwind([][]byte{records[0], skipping})
	require.EqualError(t, err, "record "+digestOf(skipping)+": it does not follow the record before it")

	for _, head := range []string{"", "../key.json"} {
		_, err = history.Unwind(unit.Name(), history.Snapshot{Head: head}, func(path string) ([]byte, error) {
			t.Errorf("%q was read", path)
			return nil, fs.ErrNotExist
		})
		require.ErrorContains(t, err, "is not the digest of a record")
	}
}

func TestAChainWithoutAttemptsIsNoNews(t *testing.T) {
	_, records := write(t, history.Change{Waive: &history.Waive{Reason: "why"}})
	waived, err := unwind(records)
	require.NoError(t, err)
	assert.Nil(t, new(history.Chain).News([]*history.Chain{waived}))
}

func TestAnAttemptStaysLostWhenAnotherOfItsSnapshotIs(t *testing.T) {
	_, records := write(t, start(handle(1)), start(handle(2)))
	first, err := unwind(records, handle(1))
	require.NoError(t, err)
	second, err := unwind(records, handle(2))
	require.NoError(t, err)

	home := &history.Chain{Imports: []*history.Foreign{{Snapshot: first.Snapshot(), Chain: first}}}
	assert.Nil(t, home.News([]*history.Chain{first}))
	assert.Equal(t, &history.Import{Add: []history.Snapshot{{Head: first.Snapshot().Head, Lost: []string{handle(1), handle(2)}}}},
		home.News([]*history.Chain{second}))
}
