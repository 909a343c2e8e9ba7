package cli

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/proc"
)

func FuzzReport(f *testing.F) {
	f.Add([]byte(okReport), []byte(""))
	f.Add([]byte(`{"stage":"parsing","errors":[{"explanation":"a\nb","locs":[{"source":"/m/a.qnt","start":{"line":1,"col":2}}]}]}`), []byte("at x\nError: y"))
	f.Fuzz(func(t *testing.T, report, stderr []byte) {
		r, err := Output{Exit: proc.Exit{}, Report: report, Stderr: stderr}.Read("/m")
		if err == nil {
			require.Equal(t, len(gjson.GetBytes(report, "errors").Array()) == 0 && gjson.GetBytes(report, "message").Str == "", r.Clean)
			err = r.Err()
		}
		require.Equal(t, plain.Line(err.Error()), err.Error())
	})
}
