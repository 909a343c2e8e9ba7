package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// No comment or string hides an import that follows it, or adds one.
func FuzzImports(f *testing.F) {
	f.Add(`import a.* from "./a" /* from "b" */`, "../c")
	f.Fuzz(func(t *testing.T, text, path string) {
		for _, found := range imports(text) {
			require.Contains(t, text, `"`+found+`"`)
		}
		path = strings.ReplaceAll(path, `"`, "")
		noise := "//" + strings.ReplaceAll(text, "\n", "") + "\n/* " + strings.ReplaceAll(text, "*/", "* /") + " */"
		model := `val s = "` + strings.ReplaceAll(text, `"`, "") + `"` + noise + "import m.* from" + noise + `"` + path + `"`
		require.Equal(t, []string{path}, imports(model))
	})
}
