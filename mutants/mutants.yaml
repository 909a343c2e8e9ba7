mutants:
  - id: other-label-accepted
    defect: A receipt for another check verifies.
    file: gate/internal/decide/verify.go
    search: 'r.Label != check.Label'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: other-cwd-accepted
    defect: A run in another folder verifies.
    file: gate/internal/decide/verify.go
    search: 'r.Cwd != check.Cwd && !movedTogether'
    replace: 'r.Cwd != check.Cwd && !movedTogether && false'
    killedBy: ./gate:TestGateConforms

  - id: other-args-accepted
    defect: Only the executable is compared, not its arguments.
    file: gate/internal/decide/verify.go
    search: '!slices.Equal(r.Command.Argv(), check.Argv)'
    replace: 'r.Command.Executable != check.Argv[0]'
    killedBy: ./gate:TestGateConforms

  - id: other-mode-accepted
    defect: A source-only run stands in for a commit.
    file: gate/internal/decide/verify.go
    search: 'found.add(true, reason.WrongSourceIdentity)'
    replace: 'found.add(false, reason.WrongSourceIdentity)'
    killedBy: ./gate:TestGateConforms

  - id: other-description-accepted
    defect: A run on another source-only input verifies.
    file: gate/internal/decide/verify.go
    search: 'r.Identity() != check.Identity, reason.WrongSourceIdentity'
    replace: 'false, reason.WrongSourceIdentity'
    killedBy: ./gate:TestGateConforms

  - id: undeclared-rewrite-accepted
    defect: A run allows itself rewrites that the manifest does not.
    file: gate/internal/decide/verify.go
    search: '!slices.Contains(check.AllowRewrite, glob)'
    replace: 'glob == ""'
    killedBy: ./gate:TestGateConforms

  - id: undeclared-daemons-accepted
    defect: A run allows itself daemons that the manifest does not.
    file: gate/internal/decide/verify.go
    search: 'r.AllowDaemons && !check.AllowDaemons'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: exit-code-unread
    defect: The verifier takes the recorder's word for the exit code.
    file: gate/internal/decide/verify.go
    search: 'found.add(exitedNonzero(child), reason.ChildNonzeroExit)'
    replace: ''
    killedBy: ./gate:TestGateConforms

  - id: signal-unread
    defect: The verifier overlooks that the command died of a signal.
    file: gate/internal/decide/verify.go
    search: 'found.add(child.Signal != nil, reason.ChildSignalled)'
    replace: ''
    killedBy: ./gate:TestGateConforms

  - id: forced-end-unread
    defect: The verifier overlooks that the command was ended by force.
    file: gate/internal/decide/verify.go
    search: 'child.TimedOut || len(child.SignalsSent) > 0'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: conclusion-unread
    defect: A receipt that says it failed verifies.
    file: gate/internal/decide/verify.go
    search: 'r.Gate.Outcome != receipt.Pass || len(r.Gate.Reasons) > 0'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: changed-input-unread
    defect: The verifier does not compare the input before and after.
    file: gate/internal/decide/verify.go
    search: 'change != reason.InputStateUnavailable, reason.InputMutated'
    replace: 'false, reason.InputMutated'
    killedBy: ./gate:TestGateConforms

  - id: dirty-start-unread
    defect: A receipt of a run that started dirty verifies.
    file: gate/internal/decide/verify.go
    search: '!clean(*r.Input.Before.Checkout)'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: missing-receipt-verified
    defect: A check with no receipt counts as verified.
    file: gate/internal/decide/verify.go
    search: 'Judgement{Pending, []reason.Code{reason.ReceiptMissing}}'
    replace: 'Judgement{Status: Verified}'
    killedBy: ./gate:TestGateConforms

  - id: one-check-suffices
    defect: One verified check verifies the manifest.
    file: gate/internal/decide/verify.go
    search: 'verified > 0 && verified == len(judgements)'
    replace: 'verified > 0'
    killedBy: ./gate:TestGateConforms

  - id: log-size-only
    defect: A log of the right size passes, whatever it holds.
    file: gate/internal/decide/evidence.go
    search: 'SHA256: file.SHA256}'
    replace: 'SHA256: log.SHA256}'
    killedBy: ./gate:TestGateConforms

  - id: hard-link-accepted
    defect: Evidence with a second name is accepted.
    file: gate/internal/decide/evidence.go
    search: 'f.Links != 1'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: timeout-passes
    defect: A command that exits 0 on the timeout's SIGTERM passes.
    file: gate/internal/decide/seal.go
    search: 'found.add(child.TimedOut, reason.TimedOut)'
    replace: ''
    killedBy: ./gate:TestGateConforms

  - id: interrupt-passes
    defect: A command that exits 0 when interrupted passes.
    file: gate/internal/decide/seal.go
    search: 'found.add(child.Interrupted, reason.Interrupted)'
    replace: ''
    killedBy: ./gate:TestGateConforms

  - id: escape-passes
    defect: A run that leaves a daemon passes.
    file: gate/internal/decide/seal.go
    search: 'found.add(len(child.Escaped) > 0, reason.DescendantsEscaped)'
    replace: ''
    killedBy: ./gate:TestGateConforms

  - id: restored-edit-passes
    defect: Any allowance covers every file that is edited and restored.
    file: gate/internal/decide/seal.go
    search: 'return Matches(check.AllowRewrite, path)'
    replace: 'return path != ""'
    killedBy: ./gate:TestGateConforms

  - id: head-change-passes
    defect: A run during which HEAD moves passes.
    file: gate/internal/decide/seal.go
    search: 'before.Head != after.Head'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: new-files-fail
    defect: A run that leaves untracked output fails.
    file: gate/internal/decide/seal.go
    search: 'state.Head, state.UntrackedFiles = "", 0'
    replace: 'state.Head = ""'
    killedBy: ./gate:TestGateConforms

  - id: untracked-launches
    defect: A checkout with untracked files counts as clean.
    file: gate/internal/decide/refuse.go
    search: ' || len(s.Untracked) > 0'
    replace: ''
    killedBy: ./gate:TestGateConforms

  - id: other-head-launches
    defect: The command runs on whatever commit is checked out.
    file: gate/internal/decide/refuse.go
    search: 'seen.Input.Head != check.Identity'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: refusal-launches
    defect: A refused command is launched all the same.
    file: gate/internal/record/record.go
    search: 'r.run.Refusal == "" && ctx.Err() == nil'
    replace: '(r.run.Refusal == "" || r.run.Refusal == reason.DirtyInput) && ctx.Err() == nil'
    killedBy: ./gate:TestGateConformsForReal

  - id: stamps-uncompared
    defect: An edit that is undone leaves no trace.
    file: internal/tree/tree.go
    search: 'was.stamp != is.stamp || '
    replace: ''
    killedBy: ./gate:TestGateConformsForReal

  - id: unknown-field-accepted
    defect: A receipt may hold fields that its schema does not.
    file: gate/internal/receipt/shape.go
    search: 'len(members) > 0'
    replace: 'false'
    killedBy: ./gate:TestGateConforms

  - id: exit-code-coerced
    defect: '"0", false and 0.0 read as exit code 0.'
    file: gate/internal/receipt/shape.go
    search: 'strconv.ParseUint(v.Raw, 10, 64)'
    replace: 'strconv.ParseUint(strconv.FormatUint(v.Uint(), 10), 10, 64)'
    killedBy: ./gate/internal/receipt:TestExitCodeHasOneSpelling

  - id: linked-folder-followed
    defect: A receipt is read through a symlinked folder.
    file: gate/internal/evidence/evidence.go
    search: 'return decide.PathSymlink'
    replace: 'return ""'
    killedBy: ./gate/internal/evidence:TestFoldersOnTheWay

  - id: duplicate-check-accepted
    defect: Two checks of a manifest share one label or receipt.
    file: gate/internal/manifest/manifest.go
    search: '(labels[entry.Label] || receipts[entry.ResultFile])'
    replace: 'false'
    killedBy: ./gate/internal/manifest:TestInvalidCheck
