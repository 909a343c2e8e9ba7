mutants:
  - id: specs-fail-hidden-by-pass
    defect: A rule with one passing and one failing test counts as proved.
    file: claims/specs/internal/coverage/coverage.go
    search: 'e.Status != prooffile.Pass })'
    replace: 'e.Status != prooffile.Pass }) && len(entries) == 1'
    killedBy: ./claims/specs/internal/coverage:TestStatusOfEveryPairOfRules

  - id: specs-stamp-outweighs-failure
    defect: A fresh stamp hides a failing test.
    file: claims/specs/internal/coverage/coverage.go
    search: 'case slices.ContainsFunc(entries,'
    replace: 'case !fresh && slices.ContainsFunc(entries,'
    killedBy: ./claims/specs/internal/coverage:TestStatusOfEveryPairOfRules

  - id: specs-global-rule-not-owed
    defect: A feature passes without the rules of a global anchor.
    file: claims/specs/internal/coverage/coverage.go
    search: 'if !slices.Contains(s.Requires, global.Name) {'
    replace: 'if false {'
    killedBy: ./claims/specs/internal/coverage:TestWhatEntersTheVHash

  - id: specs-digest-not-compared
    defect: A receipt holds on its vhash alone, although it has a digest.
    file: claims/specs/internal/receipt/judge.go
    search: '!s.Weak && r.Digest != now.Digest()'
    replace: 'false'
    killedBy: ./claims/specs/internal/receipt:TestAReceiptSaysWhyItNoLongerHolds

  - id: specs-digest-omits-rule-text
    defect: A receipt outlives the rewording of a rule.
    file: claims/specs/internal/receipt/digest.go
    search: 'hash.Add(r.Key, r.Text, '
    replace: 'hash.Add(r.Key, '
    killedBy: ./claims/specs/internal/receipt:TestAReceiptSaysWhyItNoLongerHolds

  - id: specs-star-stops-at-slash
    defect: A wildcard in a Scope misses the files in subfolders.
    file: claims/specs/internal/scope/wildcard.go
    search: 'one := "."'
    replace: 'one := "[^/]"'
    killedBy: ./claims/specs/internal/scope:TestMatchAgreesWithGitOnExamples

  - id: specs-stamp-ignores-uncommitted
    defect: A stamp stays fresh over an uncommitted change in Scope.
    file: claims/specs/internal/stamp/judge.go
    search: 'case len(f.uncommitted) > 0:'
    replace: 'case false:'
    killedBy: ./claims/specs/internal/stamp:TestWhatMakesAStampStale

  - id: specs-stamp-outlives-rewording
    defect: A stamp stays fresh when its rule is reworded.
    file: claims/specs/internal/stamp/judge.go
    search: 'case then.Text != now.Text:'
    replace: 'case then.ID != now.ID:'
    killedBy: ./claims/specs/internal/stamp:TestWhatMakesAStampStale
