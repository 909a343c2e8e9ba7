package history_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/internal/digest"
)

// forge edits a record's event and gives it its right digest, as anyone can.
func forge(t *testing.T, record []byte, from, to string) []byte {
	var stored struct {
		Event jsontext.Value `json:"event"`
	}
	require.NoError(t, json.Unmarshal(record, &stored))
	require.Contains(t, string(stored.Event), from)
	event := strings.Replace(string(stored.Event), from, to, 1)
	return fmt.Appendf(nil, `{"sha256":%q,"mac":"","event":%s}`+"\n", digest.Of("", event), event)
}

func TestFoldNamesTheRecordAtFault(t *testing.T) {
	const astray, foreign = "it does not follow the record before it", "it is not a surety/event/v1 record, and may be from a newer Surety"
	first, _ := write(t, start(handle(1)))
	_, records := write(t, start(handle(1)), cancel(1))
	second := records[1]
	for name, c := range map[string]struct {
		record []byte
		why    string
	}{
		"cut short":        {second[:20], "it was altered"},
		"edited":           {bytes.Replace(second, []byte("now"), []byte("won"), 1), "it was altered"},
		"newer schema":     {forge(t, second, "event/v1", "event/v2"), foreign},
		"unknown member":   {forge(t, second, `"at":`, `"novel":1,"at":`), foreign},
		"other subject":    {forge(t, second, `"unit"`, `"lint"`), "it belongs to another chain"},
		"skipped sequence": {forge(t, second, `"sequence":2`, `"sequence":3`), astray},
		"wrong previous":   {forge(t, second, `"previous":"`, `"previous":"0`), astray},
		"repeated order":   {forge(t, second, `"order":20`, `"order":10`), astray},
	} {
		chain, err := history.Fold(unit.Name(), first.Head(), [][]byte{records[0], c.record})
		require.EqualError(t, err, "record 2: "+c.why, name)
		assert.Nil(t, chain, name)
	}
}

func TestTheHeadMayBeBehindButNotAhead(t *testing.T) {
	whole, records := write(t, eventful...)
	for length := range records {
		behind, _ := write(t, eventful[:length]...)
		chain, err := history.Fold(unit.Name(), behind.Head(), records)
		require.NoError(t, err)
		assert.Equal(t, whole.Head(), chain.Head())

		_, err = history.Fold(unit.Name(), whole.Head(), records[:length])
		assert.EqualError(t, err, fmt.Sprintf("record %d is missing, or the head was altered", length+1))
	}
}

func TestAnEventThatCannotBeEncodedIsNotAppended(t *testing.T) {
	chain, _ := write(t, start(handle(1)))
	end := finish(1, history.Passed)
	end.Finish.Context = map[string]string{"env:\xfe": "", "env:\xff": ""} // one name, once it is valid UTF-8
	_, err := chain.Append(key, end, 20, "now")
	require.ErrorIs(t, err, jsontext.ErrDuplicateName)
	assert.Equal(t, history.Running, chain.Latest().State)
}
