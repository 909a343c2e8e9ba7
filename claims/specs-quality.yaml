claims:
  - id: strong-proof-kills
    statement: >-
      A proof is STRONG only if its own Go test or subtest, run alone, has a confirmed kill of a generated
      mutant in its feature's Scope. One that could not be measured is not assessed.
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/quality:TestEachProofGetsTheGradeOfItsOwnTest
      - test:./claims/specs/internal/quality:TestWhatCannotBeMeasuredIsNotAssessed
      - test:./claims/specs/internal/quality:TestStructuralOnlyListsNothingElse
      - mutant:quality-strong-without-kill
      - mutant:quality-sibling-lends-strength
    notVerified:
      - That the killed mutant has anything to do with the proof's rule.
      - That the test's assertion made the kill. A panic of the mutated code also fails it.

  - id: hollow-proof-is-found
    statement: >-
      A Go test or subtest with no assertion, only constant ones, or only ones that compare a call with
      itself, is HOLLOW whatever its parents and siblings assert.
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/hollow:TestJudge
      - mutant:quality-parent-lends-assertion
      - mutant:quality-constant-assertion-counts
    notVerified:
      - Forms that the examples do not list. A test that does something which the analysis cannot follow is left to the mutants.
