package receipt_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/receipt"
)

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"surety-committed", "surety-source", "surety-refused", "surety-worktree", "handoff-committed", "handoff-source"} {
		f.Add(gatetest.Read(f, name+"/result.json"))
	}
	own, handoff := gatetest.Schema(f, "receipt.v1.json"), gatetest.Schema(f, "handoff-receipt.v1.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		r, codes := receipt.Decode(data)
		require.Equal(t, r == nil, len(codes) > 0)
		if r == nil {
			return
		}
		if r.Schema != receipt.Schema {
			require.NoError(t, handoff(data))
			return
		}
		require.NoError(t, own(data))
		written, err := receipt.Encode(r)
		require.NoError(t, err)
		again, _ := receipt.Decode(written)
		require.Equal(t, r, again)
	})
}
