package store

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Each inspection starts as if earlier chains had used up all but some room.
func TestTheRecordsOfACargoAreLimited(t *testing.T) {
	cargo, _, err := Open("../../testdata/stored/evidence").Export(t.Context())
	require.NoError(t, err)
	whole, err := inspect(t.Context(), cargo)
	require.NoError(t, err)
	require.Positive(t, whole.records)
	within := func(records, bytes int) error {
		in := &inspection{Cargo: cargo, sums: whole.sums, records: maxRecords - records, bytes: maxRecordBytes - bytes}
		for _, listed := range cargo.Chains {
			if err := in.chain(t.Context(), listed); err != nil {
				return err
			}
		}
		return nil
	}
	require.NoError(t, within(whole.records, whole.bytes))
	require.ErrorContains(t, within(whole.records-1, whole.bytes), "limit of 500000 records")
	require.ErrorContains(t, within(whole.records, whole.bytes-1), "512 MiB")
}
