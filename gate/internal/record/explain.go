package record

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/tree"
)

// remedy words a way out for the command line, or for a check in surety.yaml.
func (r *recorder) remedy(flag, key string) string {
	if r.req.Declared {
		return key
	}
	return flag
}

// explain gives one line for each reason: the paths or processes behind it, and the way out.
func (r *recorder) explain(codes []reason.Code) []string {
	lines := make([]string, len(codes))
	for i, code := range codes {
		parts := []string{string(code)}
		if cause := r.causes[code]; cause != nil {
			parts = append(parts, cause.Error())
		}
		if text := cmp.Or(r.explainRefusal(code), r.explainFailure(code)); text != "" {
			parts = append(parts, text)
		}
		lines[i] = plain.Line(strings.Join(parts, ": "))
	}
	return lines
}

func (r *recorder) explainRefusal(code reason.Code) string {
	check, before := r.req.Check, r.run.Before
	orSourceOnly := "bind the files as they are with " + r.remedy("--source-only TEXT", "`sourceOnly`")
	switch code {
	case reason.ExpectedSHANotFullHex:
		return receipt.CommitRule
	case reason.GitUnavailable, reason.NotAGitCheckout, reason.GitRootNotOwningCwd:
		return "without a checkout, " + orSourceOnly
	case reason.OutDirInsideInput:
		return fmt.Sprintf("%s would change the input %s, so nothing was written; put %s outside it", r.req.OutDir, r.input.Root,
			r.remedy("--out-dir", "the evidence"))
	case reason.ContentFiltersUnsupported:
		return fmt.Sprintf("only a filter could compare %s with HEAD; %s", plain.List(before.Filtered),
			r.remedy(orSourceOnly+", or for Git LFS declare the check in surety.yaml", "only plain Git LFS pointers are understood, so take the filter off, or "+orSourceOnly))
	case reason.HeadMismatch:
		return fmt.Sprintf("HEAD is %s, not %s; check that commit out, or %s", cmp.Or(before.Head, "unborn"), check.Identity,
			r.remedy("change --expected-sha", "declare the check for this one"))
	case reason.SnapshotMismatch:
		return "the files are no longer those that the check was declared for; run it again"
	case reason.OnlyOutputs:
		return check.Cwd + " holds no file but the check's own outputs, so no change could show; narrow `outputs`"
	case reason.IndexFlagsUnsupported:
		return fmt.Sprintf("skip-worktree or assume-unchanged is set on %s; clear it with git update-index, or %s", plain.List(before.Flagged), orSourceOnly)
	case reason.SubmodulesUnsupported:
		return fmt.Sprintf("the commit does not hold the files of %s; %s, or declare the check in surety.yaml", plain.List(before.Gitlinks), orSourceOnly)
	case reason.SubmoduleUninitialised, reason.SubmoduleMoved, reason.LFSNotFetched:
		return input.Incomplete(before).Detail
	case reason.DirtyInput:
		return fmt.Sprintf("not as in HEAD: %s; commit, remove or ignore them, or %s", plain.List(sets.Sorted(before.Staged, before.Mismatched, before.Untracked)),
			r.remedy(orSourceOnly, "declare them as `outputs`, or pass --worktree"))
	case reason.ExecutableNotFound:
		return check.Argv[0] + " is not in PATH or, with a slash, below the working directory"
	case reason.ExecutableNotExecutable:
		return check.Argv[0] + " is not a file that can be read and run"
	case reason.LaunchFailed + "ENOEXEC", reason.LaunchFailed + "ENOENT":
		return "a script needs a #! line that names an installed interpreter"
	}
	return ""
}

func (r *recorder) explainFailure(code reason.Code) string {
	child, before, after := r.run.Child, r.run.Before, r.run.After
	logs := "see " + filepath.Join(r.req.OutDir, receipt.StdoutLog) + " and " + receipt.StderrLog
	switch code {
	case reason.TimedOut:
		return fmt.Sprintf("still running after %s; allow more with %s", r.req.Timeout, r.remedy("--timeout SECONDS", "`timeout`"))
	case reason.Interrupted:
		return "the recorder was told to stop"
	case reason.ChildSignalled:
		return fmt.Sprintf("ended by %s; %s", child.Exit.Signal, logs)
	case reason.ChildNonzeroExit:
		return fmt.Sprintf("exit %d; %s", child.Exit.Code, logs)
	case reason.DescendantsAlive:
		return fmt.Sprintf("%s still ran at the deadline; make the command wait for what it starts", cmp.Or(processes(child.Lingering), "its process group"))
	case reason.DescendantsEscaped:
		return fmt.Sprintf("%s left the process group and outlived the command; if that is meant, %s", processes(child.Escaped),
			r.remedy("pass --allow-daemons", "set `allowDaemons`"))
	case reason.HeadChanged:
		return fmt.Sprintf("HEAD moved from %s to %s during the run", before.Head, after.Head)
	case reason.TrackedInputChanged, reason.SourceInputChanged:
		changed := tree.Changed(before, after)
		if r.req.Check.Mode != receipt.Worktree {
			changed = sets.Sorted(changed, after.Staged, after.Mismatched, after.Flagged, after.Gitlinks)
		}
		return "changed during the run: " + cmp.Or(plain.List(changed), "the index") + r.remedy("", "; declare what the check writes as `outputs`")
	case reason.InputTouched:
		touched := decide.NotAllowed(r.req.Check, r.run.Touched)
		return fmt.Sprintf("written during the run, though they ended identical: %s; if that is meant, %s",
			plain.List(touched), r.remedy("pass "+allowRewrite(touched), "list them in `allowRewrite`"))
	case reason.InputStateUnavailable:
		if after != nil {
			return "HEAD names no commit after the run"
		}
	}
	return ""
}

// allowRewrite is the flags that allow these paths, if they are few enough to spell out.
func allowRewrite(paths []string) string {
	const most = 10
	if len(paths) > most {
		return "--allow-rewrite GLOB"
	}
	var flags []string
	for _, path := range paths {
		flags = append(flags, "--allow-rewrite", globFor(path))
	}
	return plain.Command(flags...)
}

// globFor is a glob for this path that can be printed and typed: ? stands for what cannot.
func globFor(path string) string {
	var glob strings.Builder
	for _, r := range path {
		switch {
		case r == utf8.RuneError || !unicode.IsPrint(r):
			r = '?'
		case strings.ContainsRune(`\*?[]{}`, r):
			glob.WriteByte('\\')
		}
		glob.WriteRune(r)
	}
	return glob.String()
}

func processes(list []proc.Process) string {
	names := make([]string, len(list))
	for i, p := range list {
		names[i] = fmt.Sprintf("%s (pid %d)", p.Name, p.PID)
	}
	return plain.List(names)
}
