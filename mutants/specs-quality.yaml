mutants:
  - id: quality-strong-without-kill
    defect: A mutant that only stalls a proof, or fails its parent, counts as killed by it.
    file: mutants/strength.go
    search: 'verdicts[0].Status == Killed:'
    replace: 'verdicts[0].Status != Survived:'
    killedBy: ./claims/specs/internal/quality:TestEachProofGetsTheGradeOfItsOwnTest

  - id: quality-sibling-lends-strength
    defect: A subtest is credited with the reach and the kills of its whole test.
    file: claims/specs/internal/quality/measure.go
    search: 'mutants.Challenge{Test: s.test,'
    replace: 'mutants.Challenge{Test: config.Test{Package: s.test.Package, Name: filepath.Dir(s.test.Name)},'
    killedBy: ./claims/specs/internal/quality:TestStructuralOnlyListsNothingElse

  - id: quality-parent-lends-assertion
    defect: A subtest with no assertion is credited with its parent's.
    file: claims/specs/internal/hollow/hollow.go
    search: 'case w.seeking == "" && w.fails,'
    replace: 'case w.fails,'
    killedBy: ./claims/specs/internal/hollow:TestJudge

  - id: quality-constant-assertion-counts
    defect: An assertion that can never run counts as one that can fail.
    file: claims/specs/internal/hollow/walk.go
    search: 'barred = cmp.Or(s.dead, barred)'
    replace: 'barred = cmp.Or(barred)'
    killedBy: ./claims/specs/internal/hollow:TestJudge
