package quality_test

import (
	"fmt"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/quality"
	"github.com/surety/surety/internal/cputest"
)

// BenchmarkMeasure grades ten features, each a package with four strong proofs and a weak one.
func BenchmarkMeasure(b *testing.B) {
	const features, proofs = 10, 5
	request := quality.Request{Root: b.TempDir()}
	archive := &txtar.Archive{Files: []txtar.File{{Name: "go.mod", Data: []byte("module shop\n\ngo 1.25\n")}}}
	for i := range features {
		name, code, tests := fmt.Sprint("p", i), "package p\n", "package p\nimport \"testing\"\n"
		f := quality.Feature{Name: name, Scope: []string{name + "/p.go"}}
		for j := range proofs {
			code += fmt.Sprintf("func F%d(n int) int {\nif n > 9 && n < 99 {\nn -= 2\n}\nreturn n*3 + 1\n}\n", j)
			tests += fmt.Sprintf("func TestF%d(t *testing.T) {\nif F%[1]d(10) %s {\nt.Fatal()\n}\n}\n", j, []string{"== 0", "!= 25"}[min(j, 1)])
			f.Proofs = append(f.Proofs, quality.Proof{File: name + "/p_test.go", Test: fmt.Sprint("TestF", j)})
		}
		request.Features = append(request.Features, f)
		archive.Files = append(archive.Files, txtar.File{Name: name + "/p.go", Data: []byte(code)}, txtar.File{Name: name + "/p_test.go", Data: []byte(tests)})
	}
	require.NoError(b, txtar.Write(archive, request.Root))
	before := cputest.Used(b)
	for b.Loop() {
		report, err := quality.Measure(b.Context(), request)
		require.NoError(b, err)
		require.Equal(b, []int{features * (proofs - 1), features}, []int{report.Count(quality.Strong), report.Count(quality.Weak)})
	}
	b.ReportMetric((cputest.Used(b)-before).Seconds()/float64(b.N), "cpu-s")
}
