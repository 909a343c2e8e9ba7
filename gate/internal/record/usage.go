package record

import (
	"os"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

func (req Request) validate() *reason.Error {
	check := req.Check
	cwd, cwdErr := os.Stat(check.Cwd)
	_, outErr := os.Lstat(req.OutDir)
	all := func(items []string, valid func(string) bool) bool {
		return !slices.ContainsFunc(items, func(item string) bool { return !valid(item) })
	}
	for _, rule := range []struct {
		holds bool
		code  reason.Code
		text  string
	}{
		{check.Cwd != "" && req.OutDir != "", reason.InvalidArguments, "--cwd and --out-dir each take a path"},
		{all(check.Argv, receipt.IsText) && receipt.IsText(check.Identity), reason.InvalidArguments, "an argument is not UTF-8, so no receipt could hold it exactly"},
		{all(check.AllowRewrite, receipt.IsGlob), reason.InvalidArguments, "--allow-rewrite: " + receipt.GlobRule},
		{receipt.IsLabel(check.Label), reason.InvalidLabel, receipt.LabelRule},
		{check.Mode != receipt.SourceOnly || receipt.IsDescription(check.Identity), reason.InvalidSourceDescription, receipt.DescriptionRule},
		{req.Timeout > 0 && req.Timeout <= decide.MaxTimeout, reason.InvalidTimeout, "a timeout is more than 0 and at most 86400 seconds"},
		{len(check.Argv) > 0 && check.Argv[0] != "", reason.MissingCommand, "give the command after --"},
		{cwdErr == nil && cwd.IsDir(), reason.CwdNotDirectory, check.Cwd + " is not a directory"},
		{outErr != nil, reason.OutDirExists, req.OutDir + " exists, and a run never overwrites another: name a new folder"},
	} {
		if !rule.holds {
			return &reason.Error{Code: rule.code, Detail: rule.text}
		}
	}
	return nil
}
