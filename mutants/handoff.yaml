mutants:
  - id: handoff-pending-command-counts
    defect: A command that is said to be run needs no receipt.
    file: claims/handoff/internal/judge/commands.go
    search: "case c.Outcome == passed:\n\t\t\tj.shown"
    replace: "case c.Outcome != \"\":\n\t\t\tj.shown"
    killedBy: ./claims/handoff/internal/judge:TestCommandsNeedEvidence

  - id: handoff-omitted-failure-unseen
    defect: A failed required check goes unseen if the receipt leaves it out.
    file: claims/handoff/internal/judge/commands.go
    search: '!c.Required || len(j.mentions(c)) > 0'
    replace: '!c.Required || len(j.mentions(c)) >= 0'
    killedBy: ./claims/handoff/internal/judge:TestCommandsNeedEvidence

  - id: handoff-scope-is-a-prefix
    defect: The scope src also holds src2.
    file: claims/handoff/internal/glob/files.go
    search: "end = strings.LastIndexByte(file[:end], '/')"
    replace: 'end--'
    killedBy: ./claims/handoff/internal/judge:TestScopeAndCitationsMustHold

  - id: handoff-pattern-is-a-prefix
    defect: The pattern src also covers src2.
    file: claims/handoff/internal/glob/glob.go
    search: 'strings.HasPrefix(file+"/", pattern+"/")'
    replace: 'strings.HasPrefix(file, pattern)'
    killedBy: ./claims/handoff/internal/glob:TestCovers

  - id: handoff-line-past-the-end
    defect: A citation may name the line after a file's last.
    file: claims/handoff/internal/judge/scope.go
    search: 'c.Last > file.Lines'
    replace: 'c.Last > file.Lines+1'
    killedBy: ./claims/handoff/internal/judge:TestScopeAndCitationsMustHold

  - id: handoff-empty-diff-chosen
    defect: A receipt passes by recording a base that leaves no change.
    file: claims/handoff/internal/judge/scope.go
    search: 'j.Diff.Empty() || strays'
    replace: 'strays'
    killedBy: ./claims/handoff/internal/judge:TestARecordedBaseCannotHideTheChange

  - id: handoff-template-is-a-receipt
    defect: A template's list of choices is read as its first.
    file: claims/handoff/internal/form/value.go
    search: 'len(offered) > 1'
    replace: 'len(offered) > 3'
    killedBy: ./claims/handoff/internal/form:TestEverySpellingOfAVerdict

  - id: handoff-source-file-excused
    defect: A source file is left out of the input once a receipt is committed over it.
    file: gate/internal/declared/alike.go
    search: '(v.entry.Path != "" && !disposable(v.content))'
    replace: '(v.entry.Path == "" && false)'
    killedBy: ./cmd/surety:TestScripts/handoff_alias

  - id: handoff-any-ancestor-counts
    defect: A pass on an earlier commit counts although more than the receipt has changed.
    file: gate/internal/declared/alike.go
    search: '!slices.Equal(changed, []string{name})'
    replace: 'slices.Contains(changed, "")'
    killedBy: ./cmd/surety:TestScripts/handoff_input

  - id: handoff-base-policy-dropped
    defect: A change lifts the limits on itself by editing the policy.
    file: claims/handoff/internal/facts/policies.go
    search: 'p.Old = true'
    replace: 'p = policy.Policy{Name: name, Old: true}'
    killedBy: ./cmd/surety:TestScripts/handoff_policy

  - id: handoff-undone-secret-unseen
    defect: A secret goes unseen once a later commit removes it.
    file: claims/handoff/internal/facts/history.go
    search: 'g.scanVersions(ctx, d, all)'
    replace: 'g.scanVersions(ctx, d, all[:0])'
    killedBy: ./cmd/surety:TestScripts/handoff_hidden

  - id: handoff-tool-behind-shell
    defect: A blocked tool goes unseen behind sh -c.
    file: claims/handoff/internal/policy/tools.go
    search: 'c.script(arg, depth+1)'
    replace: 'c.script(arg[:0], depth+1)'
    killedBy: ./claims/handoff/internal/policy:TestBlockedToolsAreFoundBehindWrappers

  - id: handoff-secret-written
    defect: A command that holds a secret is written into the receipt.
    file: claims/handoff/internal/judge/draft.go
    search: 'entry.Spelling = entry.Label'
    replace: 'entry.Spelling += entry.Label'
    killedBy: ./claims/handoff/internal/judge:TestNoSecretIsShown
