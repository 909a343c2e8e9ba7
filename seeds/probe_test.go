package seeds

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

// probe is a test whose failure and attributes are kept, and not passed on.
type probe struct {
	testing.TB
	name, output string
	failed       bool
	attrs        map[string][]string
	cleanups     []func()
}

func (p *probe) Name() string                      { return p.name }
func (p *probe) Failed() bool                      { return p.failed }
func (p *probe) Cleanup(f func())                  { p.cleanups = append(p.cleanups, f) }
func (p *probe) Attr(key, value string)            { p.attrs[key] = append(p.attrs[key], value) }
func (p *probe) Error(args ...any)                 { p.failed, p.output = true, p.output+fmt.Sprintln(args...) }
func (p *probe) Errorf(format string, args ...any) { p.Error(fmt.Sprintf(format, args...)) }
func (p *probe) Fatal(args ...any)                 { p.Error(args...); p.FailNow() }
func (p *probe) Fatalf(format string, args ...any) { p.Fatal(fmt.Sprintf(format, args...)) }
func (p *probe) FailNow()                          { p.failed = true; runtime.Goexit() }

// plainRun takes away what a soak has set, since these tests expect exact cases.
func plainRun(t *testing.T) {
	t.Setenv(propreport.EnvRuns, "1")
	t.Setenv(propreport.EnvCase, "")
	t.Setenv(replayreport.EnvSeed, "")
}

func probeNamed(t *testing.T, name string, test func(testing.TB)) *probe {
	p := &probe{TB: t, name: name, attrs: map[string][]string{}}
	var running sync.WaitGroup
	running.Go(func() { test(p) })
	running.Wait()
	for _, cleanup := range p.cleanups {
		cleanup()
	}
	return p
}

func probed(t *testing.T, test func(testing.TB)) *probe { return probeNamed(t, "TestIt", test) }

func (p *probe) report() result.Property {
	p.Helper()
	require.False(p.TB, p.failed, p.output)
	require.Len(p.TB, p.attrs[propreport.KeyReport], 1)
	report, err := propreport.Parse(p.attrs[propreport.KeyReport][0])
	require.NoError(p.TB, err)
	return report
}

func (p *probe) requireFailure(parts ...string) {
	p.Helper()
	require.True(p.TB, p.failed, "it passed, and was to say %q", parts)
	assert.Empty(p.TB, p.attrs[propreport.KeyReport])
	for _, part := range parts {
		assert.Contains(p.TB, p.output, part)
	}
}

// failingCase is the value that the failure's command gives to SURETY_CASE.
func (p *probe) failingCase() string {
	p.Helper()
	require.Len(p.TB, p.attrs[propreport.KeyFailure], 1)
	return strings.TrimPrefix(strings.Fields(p.attrs[propreport.KeyFailure][0])[0], propreport.EnvCase+"=")
}
