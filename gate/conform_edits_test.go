package gate_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// changes maps dotted paths in a receipt to new JSON values. An empty value removes the member.
type changes map[string]string

func bothSides(field, value string) changes {
	return changes{"input.before." + field: value, "input.after." + field: value}
}

func times(start, end, timeout, duration string) changes {
	return changes{
		"startedAt": `"2026-` + start + `Z"`, "endedAt": `"2026-` + end + `Z"`,
		"timeoutSeconds": timeout, "durationSeconds": duration,
	}
}

var unrelatedHead = strconv.Quote(strings.Repeat("f", 40))

// receiptEdits are the model's edits, made to the JSON and not through production's types.
var receiptEdits = map[string]changes{
	"sayPass":     {"gate": `{"outcome":"pass","reasons":[]}`},
	"sayFail":     {"gate.outcome": `"fail"`},
	"sayExitZero": {"child.exitCode": "0", "child.signal": "null"},

	"unlaunched":     {"child.launched": "false"},
	"exitNonzero":    {"child.exitCode": "1"},
	"noExitCode":     {"child.exitCode": "null"},
	"signalled":      {"child.signal": `"SIGKILL"`},
	"timedOut":       {"child.timedOut": "true"},
	"interrupted":    {"child.interrupted": "true"},
	"signalsSent":    {"child.signalsSent": `["SIGTERM"]`},
	"outlived":       {"child.descendantsOutlivedDeadline": "true"},
	"groupNotEmpty":  {"child.groupEmptyAtReceipt": "false"},
	"escaped":        {"child.escaped": `[{"pid":7,"name":"sleep"}]`},
	"logsIncomplete": {"logs.incomplete": "true"},
	"otherLogSize":   {"logs.stdout.bytes": "999999"},
	"sameLogName":    {"logs.stderr.file": `"stdout.log"`},

	"namesOtherCwd":      {"cwd": `"/some/other/place"`},
	"namesOtherWorktree": {"worktree": strconv.Quote(hexOf("f"))},

	"touched":               {"input.touched": `["go.sum"]`},
	"unavailable":           {"input.after": `{"error":"git-query-failed"}`},
	"headChanged":           {"input.after.head": unrelatedHead},
	"ranOnOtherHead":        bothSides("head", unrelatedHead),
	"trackedChanges":        bothSides("trackedChanges", "1"),
	"untrackedFiles":        bothSides("untrackedFiles", "1"),
	"flaggedIndexEntries":   bothSides("flaggedIndexEntries", "1"),
	"headContentMismatches": bothSides("headContentMismatches", "1"),
	"gitlinks":              bothSides("gitlinks", "1"),

	"atTimeLimits":      times("01-01T00:00:00.000", "01-02T00:00:00.000", "86400", "86401"),
	"endsBeforeStart":   times("01-01T00:00:00.001", "01-01T00:00:00.000", "60", "5"),
	"impossibleStart":   times("02-30T00:00:00.000", "03-03T00:00:00.000", "60", "5"),
	"impossibleEnd":     times("01-01T00:00:00.000", "13-01T00:00:00.000", "60", "5"),
	"zeroTimeout":       times("01-01T00:00:00.000", "01-01T00:00:00.000", "0", "0"),
	"hugeTimeout":       times("01-01T00:00:00.000", "01-01T00:00:00.000", "86400.001", "0"),
	"longerThanTimeout": times("01-01T00:00:00.000", "01-01T00:00:20.000", "10", "11.001"),
	"longerThanStamps":  times("01-01T00:00:00.000", "01-01T00:00:10.000", "60", "11.001"),

	"missingField":   {"limitations": ""},
	"unknownField":   {"child.EXITCODE": "0"},
	"quotedExitCode": {"child.exitCode": `"0"`},
	"reformatted":    {"schema": `"surety\/receipt\/v1"`},
	"handoffSchema": {
		"schema": `"verified-handoff/evidence-receipt/v1"`, "cwdFromReceipt": "", "worktree": "", "outputs": "", "allowRewrite": "", "allowDaemons": "",
		"child.interrupted": "", "child.escapesObserved": "", "child.escaped": "", "logs.incomplete": "", "input.touched": "",
	},
}

func edited(t testing.TB, data []byte, edit string) []byte {
	t.Helper()
	made, known := receiptEdits[edit]
	switch edit {
	case "truncated":
		return data[:len(data)/2]
	case "duplicateKey":
		return bytes.Replace(data, []byte("{"), []byte(`{"label":"unit",`), 1)
	case "addReason":
		reasons := append(gjson.GetBytes(data, "gate.reasons").Array(), gjson.Parse(`"timed-out"`))
		raw := make([]string, len(reasons))
		for i, code := range reasons {
			raw[i] = code.Raw
		}
		made = changes{"gate.reasons": "[" + strings.Join(raw, ",") + "]"}
	case "contentChanged":
		field := map[string]string{"committed": "trackedFingerprint", "worktree": "trackedFingerprint", "source-only": "fingerprint"}[gjson.GetBytes(data, "mode").Str]
		made = changes{"input.after." + field: strconv.Quote(strings.Repeat("e", 64))}
	default:
		require.True(t, known, "no such edit: %s", edit)
	}
	for path, value := range made {
		data = withMember(t, data, path, value)
	}
	return data
}

func withMember(t testing.TB, object []byte, path, value string) []byte {
	t.Helper()
	var members map[string]jsontext.Value
	require.NoError(t, json.Unmarshal(object, &members))
	switch name, rest, nested := strings.Cut(path, "."); {
	case nested:
		members[name] = withMember(t, members[name], rest, value)
	case value == "":
		delete(members, name)
	default:
		members[name] = jsontext.Value(value)
	}
	object, err := json.Marshal(members, json.Deterministic(true), jsontext.PreserveRawStrings(true))
	require.NoError(t, err)
	return object
}
