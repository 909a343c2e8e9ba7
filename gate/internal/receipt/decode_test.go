package receipt_test

import (
	"bytes"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// eachStored runs a test on every stored receipt, with the name of its published schema.
func eachStored(t *testing.T, test func(t *testing.T, data []byte, schema string)) {
	for name, schema := range map[string]string{
		"surety-committed": "receipt.v1.json", "surety-source": "receipt.v1.json", "surety-refused": "receipt.v1.json",
		"surety-worktree": "receipt.v1.json", "handoff-committed": "handoff-receipt.v1.json", "handoff-source": "handoff-receipt.v1.json",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, gatetest.Read(t, name+"/result.json"), schema)
		})
	}
}

func codes(data []byte) []reason.Code {
	_, found := receipt.Decode(data)
	return found
}

func TestParserAgreesWithPublishedSchema(t *testing.T) {
	eachStored(t, func(t *testing.T, data []byte, schema string) {
		validate := gatetest.Schema(t, schema)
		require.NoError(t, validate(data))
		require.Empty(t, codes(data))
		accepted := map[bool]int{}
		for edit := range gatetest.Damage(data) {
			damaged := gatetest.Apply(t, data, edit)
			r, found := receipt.Decode(damaged)
			err := validate(damaged)
			require.Equal(t, err == nil, r != nil, "%v: the parser says %v, the schema %v", edit, found, err)
			require.Equal(t, r == nil, len(found) > 0, edit)
			accepted[r != nil]++
		}
		assert.Greater(t, accepted[true], 100)
		assert.Greater(t, accepted[false], 1000)
	})
}

func TestSchemaCodesNameTheField(t *testing.T) {
	eachStored(t, func(t *testing.T, data []byte, _ string) {
		for _, at := range gatetest.Paths(data) {
			for edit, want := range map[gatetest.Edit]string{
				{Path: at}:                       "receipt-schema-missing:" + at,
				{Path: at, JSON: `[[]]`}:         "receipt-schema-invalid:" + at,
				{Path: at + "Secret", JSON: `0`}: "receipt-schema-unknown-field:" + path.Dir(at),
			} {
				found := codes(gatetest.Apply(t, data, edit))
				if at == "schema" || at == "mode" || at == "child" || at == "child/launched" { // the other fields depend on these
					assert.Contains(t, found, reason.Code(want))
				} else {
					assert.Equal(t, []reason.Code{reason.Code(want)}, found)
				}
			}
		}
	})
}

func TestExitCodeHasOneSpelling(t *testing.T) {
	const invalid = "receipt-schema-invalid:child/exitCode"
	for _, name := range []string{"surety-committed", "handoff-committed"} {
		data := gatetest.Read(t, name+"/result.json")
		for member, want := range map[string][]reason.Code{
			`"exitCode": 1, "exitCode": 0`:      {"receipt-unparseable"},
			`"exitCode": 1, "exit\u0043ode": 0`: {"receipt-unparseable"},
			`"exitCode": 1, "EXITCODE": 0`:      {"receipt-schema-unknown-field:child"},
			`"EXITCODE": 0`:                     {"receipt-schema-missing:child/exitCode", "receipt-schema-unknown-field:child"},
			`"exitCode": "0"`:                   {invalid},
			`"exitCode": false`:                 {invalid},
			`"exitCode": 0.0`:                   {invalid},
			`"exitCode": -0`:                    {invalid},
			`"exitCode": 0e0`:                   {invalid},
			`"exitCode": 18446744073709551616`:  {invalid},
			`"exitCode": NaN`:                   {"receipt-unparseable"},
		} {
			assert.Equal(t, want, codes(bytes.Replace(data, []byte(`"exitCode": 0`), []byte(member), 1)), member)
		}
	}
}

func TestReceiptsAreReadStrictly(t *testing.T) {
	whole := string(gatetest.Read(t, "surety-committed/result.json"))
	for name, c := range map[string]struct {
		text string
		want reason.Code
	}{
		"empty":           {"", "receipt-unparseable"},
		"cut short":       {whole[:len(whole)-3], "receipt-unparseable"},
		"twice":           {whole + whole, "receipt-unparseable"},
		"byte-order mark": {"\uFEFF" + whole, "receipt-unparseable"},
		"invalid UTF-8":   {strings.Replace(whole, "Hashes", "\xff", 1), "receipt-unparseable"},
		"very deep":       {strings.Repeat("[", 1<<20) + strings.Repeat("]", 1<<20), "receipt-unparseable"},
		"in a list":       {"[" + whole + "]", "receipt-schema-invalid:."},
		"null":            {"null", "receipt-schema-invalid:."},
		"infinite":        {strings.Replace(whole, ": 900", ": 1e999", 1), "receipt-schema-invalid:timeoutSeconds"},
	} {
		assert.Equal(t, []reason.Code{c.want}, codes([]byte(c.text)), name)
	}
}

func TestEncodeKeepsEveryField(t *testing.T) {
	for _, name := range []string{"surety-committed", "surety-source", "surety-worktree", "surety-refused"} {
		stored := gatetest.Read(t, name+"/result.json")
		r, found := receipt.Decode(stored)
		require.Empty(t, found)
		written, err := receipt.Encode(r)
		require.NoError(t, err)
		assert.JSONEq(t, string(stored), string(written))
	}
}
