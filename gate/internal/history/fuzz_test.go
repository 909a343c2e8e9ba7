package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/internal/digest"
)

// Each line is an event. The test seals and links them, since no fuzzer finds a digest.
func FuzzFold(f *testing.F) {
	var events strings.Builder
	for i, change := range append(slices.Clone(eventful), history.Change{Import: &history.Import{Add: []history.Snapshot{{Head: "h"}}}}) {
		event := history.Event{Schema: history.EventSchema, Subject: unit, Sequence: i + 1, Order: i + 1, Previous: "PREVIOUS", Change: change}
		require.NoError(f, json.MarshalWrite(&events, event))
		events.WriteString("\n")
		f.Add(events.String(), uint(97*i))
	}
	f.Fuzz(func(t *testing.T, events string, damageAt uint) {
		var records [][]byte
		byDigest, passed, newest := map[string][]byte{}, map[string]bool{}, ""
		for event := range strings.SplitSeq(strings.TrimSpace(events), "\n") {
			event = strings.Replace(event, "PREVIOUS", newest, 1)
			newest = digest.Of("", event)
			byDigest[newest] = fmt.Appendf(nil, `{"sha256":%q,"mac":"","event":%s}`+"\n", newest, event)
			records = append(records, byDigest[newest])
			if end := gjson.Get(event, "finish"); end.Get("state").Str == "passed" {
				passed[end.Get("attempt").Str] = true
			}
		}
		head := (&history.Chain{}).Head()
		chain, err := history.Fold(unit.Name(), head, records)
		if err != nil {
			return
		}
		for _, a := range chain.Attempts {
			require.Equal(t, passed[a.Origin().Attempt], a.State == history.Passed)
			require.False(t, a.Authentic(key))
		}
		unwound, err := history.Unwind(unit.Name(), chain.Snapshot(), func(sum string) ([]byte, error) { return byDigest[sum], nil })
		require.NoError(t, err)
		require.Equal(t, chain.Digests, unwound.Digests)

		_, err = history.Fold(unit.Name(), chain.Head(), records[:len(records)-1])
		require.Error(t, err)
		record := records[damageAt%uint(len(records))]
		record[damageAt%uint(len(record))]++
		_, err = history.Fold(unit.Name(), chain.Head(), records)
		require.Error(t, err)
	})
}
