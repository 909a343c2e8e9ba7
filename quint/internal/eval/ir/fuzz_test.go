package ir

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// The compiler follows each name to its declaration, and each definition to its body, without checking.
func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"stage":"typechecking","errors":[],"table":{"5":{"id":1}},"modules":[
{"name":"a","declarations":[{"id":1,"kind":"const","name":"N"},{"id":2,"kind":"def","name":"f","expr":
	{"id":3,"kind":"let","opdef":{"id":4,"kind":"def","expr":{"id":5,"kind":"name"}},"expr":{"id":6,"kind":"lambda","expr":{"id":7,"kind":"app","args":[{"id":8}]}}}}]},
{"name":"b","declarations":[{"id":9,"kind":"instance","protoName":"a","qualifiedName":"i","overrides":[[{"name":"N"},{"id":10,"kind":"int","value":1}]]},
	{"id":11,"kind":"export","protoName":"i"},{"id":12,"kind":"import","protoName":"a","defName":"*"}]}]}`))
	var whole func(e *Expr) bool
	whole = func(e *Expr) bool {
		return e != nil && !slices.ContainsFunc(e.Args, func(arg Expr) bool { return !whole(&arg) }) &&
			(e.Kind != "let" || e.Def != nil && whole(e.Def.Body)) && (e.Kind != "let" && e.Kind != "lambda" || whole(e.Body))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Read(data)
		if err != nil {
			return
		}
		for _, d := range m.Decls {
			require.True(t, d.Kind != "def" || whole(d.Body))
		}
		for _, module := range m.Modules {
			names, err := m.Names(module.Name)
			require.NoError(t, err)
			for _, ref := range names {
				require.Contains(t, m.Decls, ref.ID)
			}
		}
	})
}

func FuzzSourceMap(f *testing.F) {
	f.Add([]byte(`{"sourceIndex":{"0":"a.qnt"},"map":{"1":[0,{"line":2,"col":3},{}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := ReadSourceMap(data)
		if _, line, _ := s.Locate(1); err == nil && line != 0 {
			require.Equal(t, gjson.GetBytes(data, "map.1.1.line").Int()+1, int64(line))
		}
	})
}
