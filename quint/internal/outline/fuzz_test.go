package outline

import (
	"fmt"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
)

// An outline is cached as JSON, so it must come back the same.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"types":{"1":{"type":{"kind":"oper","args":[],"res":{"kind":"bool"}}}},"modules":[
{"name":"a","declarations":[{"id":1,"kind":"def","qualifier":"run","name":"t"},{"id":2,"kind":"const","name":"N"}]},
{"name":"b","declarations":[{"id":3,"kind":"instance","protoName":"a","qualifiedName":"i"},{"id":4,"kind":"export","protoName":"i","defName":"*"}]}]}`))
	f.Fuzz(func(t *testing.T, report []byte) {
		o, err := Parse(report)
		if err != nil {
			return
		}
		stored, err := json.Marshal(o)
		require.NoError(t, err)
		var cached Outline
		require.NoError(t, json.Unmarshal(stored, &cached))
		require.Equal(t, fmt.Sprint(o), fmt.Sprint(cached))
		for _, module := range o.Modules {
			scope, err := o.Scope(module.Name)
			if err != nil {
				require.ErrorContains(t, err, "constants without values")
				continue
			}
			require.Error(t, scope.Action(string(report)))
			mains := []string{module.Name}
			require.Equal(t, fmt.Sprint(o.Suites(module.Name, mains)), fmt.Sprint(cached.Suites(module.Name, mains)))
		}
	})
}
