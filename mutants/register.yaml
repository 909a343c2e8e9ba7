mutants:
  - id: changed-guideline-unnoticed
    defect: A rule goes on standing for a guideline that was reworded.
    file: claims/rules.go
    search: 'g.Digest() != rule.Digest.Text'
    replace: 'false'
    killedBy: ./harness/internal/register:TestEachFaultIsFoundAtItsLine

  - id: rule-lists-silent-claim
    defect: A rule may list a claim that does not quote its guideline.
    file: claims/rules.go
    search: 'if silent[id] {'
    replace: 'if false {'
    killedBy: ./harness/internal/register:TestEachFaultIsFoundAtItsLine

  - id: register-finding-passes
    defect: A check passes in spite of a fault in the register.
    file: claims/audit.go
    search: 'a.Outcome, a.Reason = result.Fail, reason'
    replace: 'a.Reason = reason'
    killedBy: ./harness/internal/register:TestEachFaultIsFoundAtItsLine

  - id: managed-heading-ends-section
    defect: A heading within a managed block hides the guidelines that follow the block.
    file: internal/guide/guide.go
    search: 'level > s.level || s.open != nil'
    replace: 'level > s.level'
    killedBy: ./internal/guide:TestNoTextOfTheSectionEscapes

  - id: digest-written-anywhere
    defect: A review replaces the first text that looks like the old digest.
    file: internal/config/record.go
    search: 'reflect.DeepEqual(got, want)'
    replace: 'reflect.DeepEqual(got, got)'
    killedBy: ./harness/internal/register:TestRecordingADigestChangesNoOtherByte

  - id: junit-hides-inconclusive
    defect: An inconclusive result shows in JUnit as a pass.
    file: harness/internal/publish/junit.go
    search: 'case result.Pass:'
    replace: 'case result.Pass, result.Inconclusive:'
    killedBy: ./harness/internal/publish:TestJUnitIsGreenOnlyForAPass

  - id: markdown-links-users-text
    defect: An address in a user's text becomes a link.
    file: internal/markdown/markdown.go
    search: '`\://`'
    replace: '`://`'
    killedBy: ./internal/markdown:TestUsersTextRendersAsItself

  - id: model-claim-needs-no-defect
    defect: An invariant that nothing was shown to break evidences a claim.
    file: claims/needs.go
    search: '!slices.ContainsFunc(m.Defects, breaksIt)'
    replace: 'false && !slices.ContainsFunc(m.Defects, breaksIt)'
    killedBy: ./claims:TestAClaimThatLacksWhatItsLayerRequiresIsIncomplete

  - id: inconclusive-result-evidences
    defect: A result that is skipped or inconclusive counts as evidence.
    file: claims/status.go
    search: 'found.Outcome != result.Pass'
    replace: 'found.Outcome == result.Fail'
    killedBy: ./claims:TestAModelClaimRestsOnEveryResultOfItsLayerCitedOrNot
