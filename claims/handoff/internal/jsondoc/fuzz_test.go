package jsondoc_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/claims/handoff/internal/jsondoc"
	"github.com/surety/surety/internal/config"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, true, null, {"b": "\u00e9"}],` + "\n" + `"c": {}}`)
	f.Add(`{"a": 1, "a": [}]`)
	f.Fuzz(func(t *testing.T, text string) {
		v, err := jsondoc.Parse([]byte(text), config.Pos{File: "f", Line: 1})
		want := gjson.Parse(text)
		if err != nil {
			require.Regexp(t, `^f:\d+: `, err.Error())
			require.True(t, !jsontext.Value(text).IsValid() || !want.IsObject() || strings.Contains(err.Error(), "nesting limit"), err)
			return
		}
		require.True(t, jsontext.Value(text).IsValid())
		members := want.Map()
		require.Len(t, v.Inner, len(members))
		for key, member := range members {
			if member.Type == gjson.String {
				require.Equal(t, member.Str, v.Get(key).Text)
				require.Equal(t, 1+strings.Count(text[:member.Index], "\n"), v.Get(key).Pos.Line)
			}
		}
	})
}
