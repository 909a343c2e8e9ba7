package manifest

import (
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// parseEntry reads one check. Result.Str is empty for anything but a string.
func parseEntry(check gjson.Result) (Entry, *Error) {
	keys := check.Map()
	executable := keys["command"].Map()["executable"].Str
	args, argsValid := texts(keys["command"].Map()["args"], receipt.IsText)
	globs, globsValid := texts(keys["allowRewrite"], receipt.IsGlob)
	outputs, outputsValid := texts(keys["outputs"], receipt.IsGlob)
	committed, sourceOnly, worktree := given(keys["expectedSha"]), given(keys["sourceOnly"]), given(keys["worktree"])
	isDigest := func(key string) bool { return !given(keys[key]) || receipt.IsDigest(keys[key].Str) }
	entry := Entry{ResultFile: keys["resultFile"].Str, Declaration: keys["declaration"].Str, Check: decide.Check{
		Label: keys["label"].Str, Cwd: keys["cwd"].Str, Argv: append([]string{executable}, args...),
		Mode: receipt.Committed, Identity: keys["expectedSha"].Str,
		Fingerprint: keys["fingerprint"].Str, Outputs: outputs,
		AllowRewrite: globs, AllowDaemons: keys["allowDaemons"].Type == gjson.True,
	}}
	if sourceOnly {
		entry.Mode, entry.Identity = receipt.SourceOnly, keys["sourceOnly"].Str
	} else if worktree {
		entry.Mode, entry.Identity = receipt.Worktree, keys["worktree"].Str
	}
	for _, rule := range []struct {
		holds bool
		code  reason.Code
		text  string
	}{
		{check.IsObject(), reason.CheckNotObject, "a check is a JSON object"},
		{receipt.IsLabel(entry.Label), reason.InvalidLabel, receipt.LabelRule},
		{isName(entry.Cwd), reason.InvalidPath, `"cwd" is a path, relative to the manifest's folder`},
		{isResultPath(entry.ResultFile) || !given(keys["resultFile"]), reason.InvalidResultPath, `"resultFile" is a path in a folder below the manifest's, with no . or .. part, such as unit/result.json`},
		{isName(executable) && argsValid, reason.InvalidCommand, `"command" is {"executable": "go", "args": ["test"]}`},
		{committed != (sourceOnly || worktree) && (!sourceOnly || !worktree), reason.IdentityNotExclusive, `a check has exactly one of "expectedSha", "sourceOnly" and "worktree"`},
		{isDigest("worktree") && isDigest("fingerprint") && isDigest("declaration"), reason.InvalidDigest, `"worktree", "fingerprint" and "declaration" are each 64 lowercase hex digits`},
		{outputsValid || !given(keys["outputs"]), reason.InvalidOutputs, `"outputs" is a list of globs; ` + receipt.GlobRule},
		{!committed || receipt.IsCommit(entry.Identity), reason.InvalidExpectedSHA, receipt.CommitRule},
		{!sourceOnly || receipt.IsDescription(entry.Identity), reason.InvalidSourceDescription, receipt.DescriptionRule},
		{globsValid || !given(keys["allowRewrite"]), reason.InvalidAllowRewrite, `"allowRewrite" is a list of globs; ` + receipt.GlobRule},
		{keys["allowDaemons"].IsBool() || !given(keys["allowDaemons"]), reason.InvalidAllowDaemons, `"allowDaemons" is true or false`},
	} {
		if !rule.holds {
			return Entry{}, &Error{Code: rule.code, Detail: rule.text}
		}
	}
	return entry, nil
}

// given is false for an absent key and for null.
func given(value gjson.Result) bool { return value.Type != gjson.Null }

func isName(s string) bool { return s != "" && receipt.IsText(s) }

func isResultPath(s string) bool { return isName(s) && fs.ValidPath(s) && strings.Contains(s, "/") }

func texts(list gjson.Result, valid func(string) bool) (items []string, ok bool) {
	for _, item := range list.Array() {
		if item.Type != gjson.String || !valid(item.Str) {
			return nil, false
		}
		items = append(items, item.Str)
	}
	return items, list.IsArray()
}
