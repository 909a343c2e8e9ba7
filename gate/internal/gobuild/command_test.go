package gobuild

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/internal/proc"
)

func TestArgvIsReadAsGoReadsIt(t *testing.T) {
	for argv, want := range map[string]string{
		"go test":                           "true  [] []",
		"go test -run ./a -count 1 ./b ./c": "true  [] [./b ./c]",
		"go test --tags a ./b -race -test.run ./c -v":  "true  [--tags=a -race] [./b]",
		"go test -ldflags -race ./b":                   "true  [] [./b]",
		"go test -update ./b -tags=a":                  "true  [-tags=a] []",
		"go test ./b -golden dir -mod vendor":          "true  [-mod=vendor] [./b]",
		"go test ./b -v word -tags=a":                  "true  [] [./b]",
		"go test ./b -args -tags=a":                    "true  [] [./b]",
		"go test ./b -- -tags=a":                       "true  [] [./b]",
		"go -C sub test -modfile=x.mod":                "true sub [-modfile=x.mod] []",
		"/opt/go1.26.1 test -C=sub -overlay o.json ./": "true sub [-overlay=o.json] [./]",
		"go -C sub tool gotestsum -- -tags=a":          "false sub [] []",
		"make test":                                    "false  [] []",
	} {
		c := parseCommand(strings.Fields(argv))
		assert.Equal(t, want, fmt.Sprint(c.direct, " ", c.dir, " ", c.flags, c.patterns), argv)
	}
	c := parseCommand(strings.Fields("go test -mod=vendor"))
	assert.Equal(t, "vendor", c.flag("-mod=mod", "mod"))
	assert.Equal(t, "a b", c.flag("-overlay=x '--overlay=a b'", "overlay"))
}

func TestEveryBuildFlagOfGoIsKnown(t *testing.T) {
	help, err := proc.Output(t.Context(), proc.Spec{Args: []string{"go", "help", "build"}})
	require.NoError(t, err)
	seen := 0
	for line := range strings.Lines(string(help)) {
		if flag, found := strings.CutPrefix(line, "\t-"); found {
			seen++
			assert.Contains(t, slices.Concat(switches, options), strings.Fields(flag)[0])
		}
	}
	assert.Greater(t, seen, 20)
}

func FuzzParseCommand(f *testing.F) {
	f.Add("-C sub test -tags a ./... -run x -args -race")
	f.Add("test -mod")
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Split(line, " ")
		c := parseCommand(append([]string{"go"}, args...))
		assert.Subset(t, args, c.patterns)
		assert.False(t, slices.ContainsFunc(c.patterns, isFlag))
		for _, flag := range c.flags {
			name, _, _ := cutFlag(flag)
			assert.Contains(t, choosesFiles, name)
		}
	})
}

func TestOnlyWhatIsSpelledOutLeavesTheRoot(t *testing.T) {
	for _, c := range []struct {
		glob, name string
		want       bool
	}{
		{"gen", "gen/deep/a.go", true},
		{"gen", "general.go", false},
		{"**/*.pb.go", "api/a.pb.go", true},
		{"**/*.pb.go", "../dep/a.pb.go", false},
		{"**", "../go.work", false},
		{"**", "/src/go.work", false},
		{"../dep", "../dep/go.mod", true},
		{"../*", "../../go.work", false},
		{"/opt/*.json", "/opt/overlay.json", true},
	} {
		assert.Equal(t, c.want, declares([]string{c.glob}, c.name), "%v", c)
	}
}

func TestOnlyClosedValuesAreInTheClear(t *testing.T) {
	l := Look{Env: map[string]string{"GOOS": "linux", "GOARCH": "canary", "CC": "gcc -DKEY=canary", "GOFLAGS": "-v"}}
	assert.Equal(t, []outcome.Field{{Name: "go:CC", Hash: "1"}, {Name: "go:GOARCH", Hash: "2"}, {Name: "go:GOFLAGS", Hash: "3"}, {Name: "go:GOOS", Value: "linux"}},
		l.Record(map[string]string{"go:CC": "1", "go:GOARCH": "2", "go:GOFLAGS": "3", "go:GOOS": "4"}))
}

func TestManyFilesMakeFewFields(t *testing.T) {
	var files []File
	for i := range 3 * outcome.MaxListed {
		files = append(files, File{Name: fmt.Sprint(i, ".go")})
	}
	fields := Fields(files)
	assert.Len(t, fields, outcome.MaxListed+1)
	assert.Len(t, fields[restField], 2*outcome.MaxListed)
}
