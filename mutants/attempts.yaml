mutants:
  - id: start-never-joins
    defect: A second start runs beside the first.
    file: gate/internal/store/write.go
    search: 'running := chain.Joinable(start); running != nil'
    replace: 'running := chain.Joinable(start); running != nil && false'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: independent-start-joins
    defect: An independent start joins a running attempt.
    file: gate/internal/history/chain.go
    search: ' && !start.Independent'
    replace: ''
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: other-declaration-joined
    defect: A start joins a run of another command.
    file: gate/internal/history/chain.go
    search: ' && a.Declaration == start.Declaration'
    replace: ''
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: inputs-share-a-chain
    defect: Attempts on two inputs go into one chain.
    file: gate/internal/history/event.go
    search: 'string(s.Input.Mode), s.Input.ID)'
    replace: 'string(s.Input.Mode))'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: ended-attempt-finishes
    defect: An attempt that has ended, or was lost, can be finished.
    file: gate/internal/history/chain.go
    search: 'a == nil || a.State != Running'
    replace: 'a == nil'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: lost-attempt-runs-on
    defect: An attempt whose supervisor died stays running.
    file: gate/internal/store/read.go
    search: 'a.State = history.Lost'
    replace: 'a.State = history.Running'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: finish-read-as-loss
    defect: A reader takes a supervisor that has just finished for a dead one.
    file: gate/internal/store/read.go
    search: 'free[a.Attempt], settled = true, false'
    replace: 'a.State = history.Lost'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: cancelled-run-passes
    defect: A run passes after its cancel was acknowledged.
    file: gate/internal/history/conclude.go
    search: 'a.CancelRequested && finish.State == Passed'
    replace: 'false'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: timeout-is-an-exit
    defect: A command that exits 0 when it is timed out is judged by its exit code.
    file: gate/internal/history/conclude.go
    search: 'case has(reason.TimedOut):'
    replace: 'case false:'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: unwritten-record-acknowledged
    defect: A record that could not be written is acknowledged.
    file: gate/internal/store/write.go
    search: 'chain.Length), record); err != nil'
    replace: 'chain.Length), record); false'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: newest-record-unmissed
    defect: Deleting the newest record brings back the state before it.
    file: gate/internal/history/record.go
    search: 'if !reached {'
    replace: 'if false {'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: record-digest-unchecked
    defect: A record is believed whatever its digest.
    file: gate/internal/history/record.go
    search: '!bytes.Equal(data, newRecord(r.Event, r.MAC).bytes())'
    replace: 'false'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: headless-chain-is-empty
    defect: A chain that lost its head reads as no attempts.
    file: gate/internal/store/read.go
    search: 'return errors.New("its head is missing")'
    replace: 'return nil'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: swapped-receipt-accepted
    defect: A receipt other than the one in the history is accepted.
    file: gate/internal/store/read.go
    search: 'digest.Bytes(found.Bytes) != a.Finish.Receipt'
    replace: 'digest.Bytes(found.Bytes) == ""'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: damaged-evidence-is-ready
    defect: A pass counts without its receipt and logs.
    file: gate/internal/ready/ready.go
    search: 'case check.Evidence.Status != decide.Verified:'
    replace: 'case false:'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: first-attempt-judged
    defect: The first attempt is judged, and not the last.
    file: gate/internal/history/chain.go
    search: 'return c.Attempts[len(c.Attempts)-1]'
    replace: 'return c.Attempts[0]'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: old-declaration-is-ready
    defect: A pass counts after the check was declared otherwise.
    file: gate/internal/ready/ready.go
    search: 'case latest.Declaration != check.Declaration:'
    replace: 'case false:'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: waiver-outlasts-attempt
    defect: A waiver covers an attempt that began after it.
    file: gate/internal/ready/ready.go
    search: 'latest.Began < waiver.Sequence'
    replace: 'true'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: waiver-outlasts-declaration
    defect: A waiver covers a check that was declared otherwise.
    file: gate/internal/ready/ready.go
    search: 'waiver.Declaration == check.Declaration && '
    replace: ''
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: running-attempt-waived
    defect: A running attempt can be waived.
    file: gate/internal/store/write.go
    search: 'live := chain.Live(); live != nil'
    replace: 'live := chain.Live(); live != nil && false'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: earlier-run-overlooked
    defect: A running attempt does not block once a later one has ended.
    file: gate/internal/ready/ready.go
    search: "case check.Chain.Live() != nil:\n\t\treturn unsatisfied"
    replace: "case check.Chain.Live() != nil && check.Chain.Latest().State == history.Running:\n\t\treturn unsatisfied"
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: ready-for-nothing
    defect: No required check is ready.
    file: gate/internal/ready/ready.go
    search: 'required > 0 && satisfied == required'
    replace: 'satisfied == required'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: one-required-check-suffices
    defect: One satisfied check of several is ready.
    file: gate/internal/ready/ready.go
    search: 'satisfied == required'
    replace: 'satisfied > 0'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: informational-check-blocks
    defect: An informational check counts towards the verdict.
    file: gate/internal/ready/ready.go
    search: 'if check.Informational {'
    replace: 'if false {'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: waiver-policy-ignored
    defect: A waiver counts where the policy allows none.
    file: gate/internal/ready/ready.go
    search: ' && !policy.BlockWaivers'
    replace: ''
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: retry-policy-ignored
    defect: A pass after a failure counts where the policy blocks it.
    file: gate/internal/ready/ready.go
    search: 's.AfterFailure && policy.BlockPassAfterFailure'
    replace: 'false'
    killedBy: ./gate/internal/ready:TestAttemptsConform

  - id: other-context-joined
    defect: A reusable check joins an attempt that runs with other declared inputs or variables.
    file: gate/internal/store/write.go
    search: 'running.Context == start.Context'
    replace: 'true'
    killedBy: ./gate/internal/reuse:TestReuseConforms

  - id: second-context-joinable
    defect: An attempt that starts beside one of another context can be joined too.
    file: gate/internal/store/write.go
    search: 'start.Independent, beside = true,'
    replace: 'start.Independent, beside = false,'
    killedBy: ./gate/internal/store:TestOnlyTheSameContextJoins

  - id: older-export-supersedes
    defect: An older export of an origin speaks beside the newer one, if it is imported later.
    file: gate/internal/history/foreign.go
    search: 'mark(f.Chain.Digests[:f.Chain.Length-1])'
    replace: ''
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: own-export-is-foreign
    defect: A store's own export becomes another origin, whose old pass outlives a later attempt.
    file: gate/internal/history/foreign.go
    search: 'mark(c.Digests)'
    replace: ''
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: import-order-chooses-state
    defect: Of two origins that did not pass, the one that was imported first decides between rejected and pending.
    file: gate/internal/ready/origins.go
    search: 'cmp.Compare(a.State, b.State)'
    replace: 'cmp.Compare(a.State, a.State)'
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: cut-import-is-silent
    defect: A check whose import was cut short is judged by the part that arrived.
    file: gate/internal/ready/ready.go
    search: 'case check.Chain.Partial():'
    replace: 'case false:'
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: unfinished-import-is-silent
    defect: An imported attempt that has not ended does not block.
    file: gate/internal/history/foreign.go
    search: 'if a.State == Unfinished {'
    replace: 'if false {'
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: imported-failure-forgotten
    defect: passAfterFailure sees only this store's failures.
    file: gate/internal/ready/ready.go
    search: 'slices.ContainsFunc(check.Chain.Origins(), hasFailure)'
    replace: 'hasFailure(check.Chain)'
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: removed-check-unmissed
    defect: A change that deletes a required check is not asked for it.
    file: gate/internal/ready/inherit.go
    search: 'if demands(was) && !slices'
    replace: 'if false && !slices'
    killedBy: ./gate/internal/ready:TestAcrossConforms

  - id: empty-base-is-ready
    defect: A change brings its own required check to a base that has none, and is ready.
    file: gate/internal/ready/inherit.go
    search: 'if !slices.ContainsFunc(base.Checks, demands) {'
    replace: 'if false {'
    killedBy: ./gate/internal/ready:TestAcrossConforms
