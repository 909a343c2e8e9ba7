package receipt

import (
	"math"
	"path"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/reason"
)

// Decode reads a receipt of either schema. It returns the receipt, or the codes that say how the
// bytes depart from the schema.
func Decode(data []byte) (*Receipt, []reason.Code) {
	if !jsontext.Value(data).IsValid() {
		return nil, []reason.Code{reason.ReceiptUnparseable}
	}
	root := gjson.ParseBytes(data)
	v := variant{
		own:  root.Get("schema").Str == Schema,
		mode: Mode(root.Get("mode").Str),
	}
	v.unlaunched = v.own && root.Get("child.launched").Type == gjson.False
	if codes := v.shape()(root, "."); codes != nil {
		return nil, codes
	}
	var r Receipt
	if json.Unmarshal(data, &r) != nil {
		return nil, []reason.Code{reason.ReceiptUnparseable}
	}
	return &r, nil
}

var (
	label     = text(IsLabel)
	commit    = text(IsCommit)
	absolute  = text(path.IsAbs)
	nonEmpty  = text(func(s string) bool { return s != "" })
	sha256    = matching(`[0-9a-f]{64}`)
	count     = integer(0, 1<<53)
	seconds   = number(1e9)
	timestamp = matching(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z`)
	signal    = matching(`SIG[A-Z0-9_+-]{1,24}`)
	sent      = matching(`SIG[A-Z]{1,12}(-denied)?`)
	code      = matching(`[a-z][A-Za-z0-9-]{0,63}`)

	log = object(
		field{"file", matching(`[A-Za-z0-9_][A-Za-z0-9._-]{0,254}`)},
		field{"bytes", count},
		field{"sha256", sha256},
	)
	checkoutState = object(
		field{"head", commit},
		field{"trackedChanges", count},
		field{"untrackedFiles", count},
		field{"flaggedIndexEntries", count},
		field{"headContentMismatches", count},
		field{"gitlinks", count},
		field{"trackedCount", count},
		field{"indexFingerprint", sha256},
		field{"trackedFingerprint", sha256},
	)
	sourceState = object(field{"fileCount", count}, field{"fingerprint", sha256})
	failedState = object(field{"error", code})
	process     = object(field{"pid", count}, field{"name", anyText})
)

// variant is what a receipt's shape depends on.
type variant struct {
	own        bool // Surety's schema
	mode       Mode
	unlaunched bool // Surety's schema, for a run that was refused or interrupted before its launch
}

// object is the fields of both schemas, and for Surety's those that it adds.
func (v variant) object(both []field, added ...field) shape {
	if v.own {
		return object(append(both, added...)...)
	}
	return object(both...)
}

// ifLaunched is for a fact that a run which never started may lack.
func (v variant) ifLaunched(s shape) shape {
	if v.unlaunched {
		return orNull(s)
	}
	return s
}

func (v variant) shape() shape {
	expected, description, snapshot, state := commit, null, null, checkoutState
	if v.unlaunched {
		expected = anyText // it may have been refused for not being a commit
	}
	modes := []Mode{Committed, SourceOnly}
	if v.mode == SourceOnly {
		expected, description, state = null, text(IsDescription), sourceState
	} else if v.mode == Worktree && v.own {
		expected, snapshot, modes = null, sha256, append(modes, Worktree)
	}
	after := func(value gjson.Result, at string) []reason.Code {
		if value.Get("error").Exists() {
			return failedState(value, at)
		}
		return state(value, at)
	}
	outcome := oneOf(Pass, Fail)
	if v.unlaunched {
		outcome = oneOf(Pass, Fail, Refused)
	}
	return v.object([]field{
		{"schema", oneOf(Schema, HandoffSchema)},
		{"label", label},
		{"cwd", absolute},
		{"mode", oneOf(modes...)},
		{"expectedSha", expected},
		{"sourceOnly", description},
		{"command", object(
			field{"executable", nonEmpty},
			field{"args", list(0, anyText)},
			field{"resolvedExecutable", v.ifLaunched(absolute)},
			field{"executableSha256", v.ifLaunched(sha256)},
		)},
		{"timeoutSeconds", seconds},
		{"durationSeconds", seconds},
		{"startedAt", timestamp},
		{"endedAt", timestamp},
		{"limitations", list(1, anyText)},
		{"child", v.object([]field{
			{"launched", boolean},
			{"pid", v.ifLaunched(integer(1, math.MaxInt32))},
			{"exitCode", orNull(integer(0, 255))},
			{"signal", orNull(signal)},
			{"timedOut", boolean},
			{"signalsSent", list(0, sent)},
			{"descendantsObservedAfterExit", boolean},
			{"descendantsOutlivedDeadline", boolean},
			{"groupEmptyAtReceipt", boolean},
		}, field{"interrupted", boolean}, field{"escapesObserved", boolean}, field{"escaped", list(0, process)})},
		{"logs", v.object([]field{{"stdout", log}, {"stderr", log}}, field{"incomplete", boolean})},
		{"input", v.object([]field{{"before", v.ifLaunched(state)}, {"after", v.ifLaunched(after)}}, field{"touched", list(0, anyText)})},
		{"gate", object(field{"outcome", outcome}, field{"reasons", list(0, code)})},
	}, field{"cwdFromReceipt", nonEmpty}, field{"worktree", snapshot}, field{"outputs", list(0, nonEmpty)},
		field{"allowRewrite", list(0, nonEmpty)}, field{"allowDaemons", boolean})
}
