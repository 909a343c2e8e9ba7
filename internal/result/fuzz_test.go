package result

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"schema":"surety.results","version":1,"state":"finished","profile":"ci","seed":"1","input":{"tree":"T","config":"C"},
"edited":[],"planned":["mutant:m","model:a"],"results":[{"id":"mutant:m","kind":"mutant","outcome":"pass","tree":"T","counts":{"kills":2}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := parse(data)
		if err != nil {
			return
		}
		written := gjson.GetBytes(data, "results").Array()
		for i, r := range run.Results {
			require.Contains(t, run.Planned, r.ID)
			require.Equal(t, written[i].Get("outcome").Str == "pass", r.Outcome == Pass)
		}
		stored, err := json.Marshal(file{header{schema, version}, run})
		require.NoError(t, err)
		_, err = parse(stored)
		require.NoError(t, err)
	})
}

func FuzzParseShard(f *testing.F) {
	for _, seed := range []string{"1/3", "1000/1000", "0/1", "+1/02"} {
		f.Add(seed)
	}
	form := regexp.MustCompile(`^([1-9]\d{0,3})/([1-9]\d{0,3})$`)
	f.Fuzz(func(t *testing.T, text string) {
		var index, of int
		if form.MatchString(text) {
			_, _ = fmt.Sscanf(text, "%d/%d", &index, &of)
		}
		shard, err := ParseShard(text)
		if index < 1 || index > of || of > MaxShards {
			require.Error(t, err)
		} else {
			require.Equal(t, Shard{Index: index, Of: of}, shard)
		}
	})
}
