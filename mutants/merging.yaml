mutants:
  - id: loosened-check-passes
    defect: A change that removes or edits a required check is ready if its attempts pass.
    file: gate/internal/ready/inherit.go
    search: 'unsatisfied(Changed, how...), false, true'
    replace: 'unsatisfied(Changed, how...), v.Ready, true'
    killedBy: ./gate/internal/ready:TestAChangeOnlyAddsToTheRulesOfItsBase

  - id: others-outputs-unseen
    defect: A change hides files from a required check by another check's outputs.
    file: gate/internal/ready/inherit.go
    search: 'was.Declaration != now.Declaration'
    replace: 'false'
    killedBy: ./gate/internal/ready:TestAChangeOnlyAddsToTheRulesOfItsBase

  - id: new-outputs-hide-tracked-file
    defect: A required check follows a change's new outputs although they hide a tracked file.
    file: gate/inherit.go
    search: 'was[i].hides == "" {'
    replace: 'true {'
    killedBy: ./cmd/surety:TestScripts/ready_policy_from

  - id: default-grants-waivers
    defect: A waiver counts although the base does not allow it in so many words.
    file: gate/internal/ready/inherit.go
    search: '!base.GrantsWaivers || '
    replace: ''
    killedBy: ./gate/internal/ready:TestAChangeOnlyAddsToTheRulesOfItsBase

  - id: change-lifts-policy
    defect: A change lifts its base's ban on a pass after a failure.
    file: gate/internal/ready/inherit.go
    search: 'base.Policy.BlockPassAfterFailure || '
    replace: ''
    killedBy: ./gate/internal/ready:TestAChangeOnlyAddsToTheRulesOfItsBase

  - id: symlink-leads-to-lax-project
    defect: A change makes the project's folder a symlink, and is judged as another project.
    file: gate/internal/revision/place.go
    search: 'err = r.refuseDetour(ctx, dir)'
    replace: '_ = r.refuseDetour(ctx, dir)'
    killedBy: ./cmd/surety:TestScripts/ready_policy_place

  - id: signature-unchecked
    defect: An envelope verifies if it merely names a signer.
    file: gate/internal/attest/envelope.go
    search: 'case !ed25519.Verify('
    replace: 'case false && !ed25519.Verify('
    killedBy: ./gate/internal/attest:TestAnotherKeyOrCommitIsRejected

  - id: verdict-of-any-commit
    defect: A verdict lets another commit through.
    file: gate/internal/attest/envelope.go
    search: 'case v.Commit != commit:'
    replace: 'case false:'
    killedBy: ./gate/internal/attest:TestAnotherKeyOrCommitIsRejected

  - id: blocked-verdict-verifies
    defect: A signed, blocked verdict verifies.
    file: gate/internal/attest/envelope.go
    search: 'case v.Result() == Failed:'
    replace: 'case false:'
    killedBy: ./gate/internal/attest:TestOnlyAReadyVerdictVerifies

  - id: envelope-respelled
    defect: An envelope verifies with a byte changed outside what is signed.
    file: gate/internal/attest/envelope.go
    search: '!bytes.Equal(again, file)'
    replace: 'bytes.Equal(again, nil)'
    killedBy: ./gate/internal/attest:TestNoChangedByteVerifies

  - id: contradiction-verifies
    defect: A statement verifies although its result is not that of its checks.
    file: gate/internal/attest/statement.go
    search: '!bytes.Equal(again, payload)'
    replace: 'bytes.Equal(again, nil)'
    killedBy: ./gate/internal/attest:TestASignedContradictionIsRejected

  - id: restricted-signer-trusted
    defect: A key is trusted without the restriction that it is listed with.
    file: gate/internal/attest/keys.go
    search: 'case restricted:'
    replace: 'case restricted && false:'
    killedBy: ./gate/internal/attest:TestARestrictedOrUnreadableSignerIsRefused

  - id: hidden-edit-signed
    defect: A commit is signed for while outputs hide an edit of a tracked file.
    file: gate/sign.go
    search: 'sets.Sorted(s.Staged, s.Mismatched, untracked)'
    replace: 'sets.Sorted(untracked)'
    killedBy: ./cmd/surety:TestScripts/ready_sign_refused
