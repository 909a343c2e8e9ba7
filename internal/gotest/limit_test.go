package gotest

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNamesAreLimited(t *testing.T) {
	finish := func(room int) error {
		p := Parser{kept: maxKept - room}
		_, _ = p.Write([]byte(`{"Action":"run","Package":"p","Test":"TestA"}
{"Action":"pass","Package":"p","Test":"TestA"}
{"Action":"pass","Package":"p"}
`))
		_, err := p.Finish()
		return err
	}
	const needed = 2*keptPerItem + len("p") + len("TestA")
	require.NoError(t, finish(needed))
	require.ErrorContains(t, finish(needed-1), "past the limit of 256 MiB")
}
