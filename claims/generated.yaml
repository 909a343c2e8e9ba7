claims:
  - id: decisions-are-pinned
    statement: >-
      No generated mutant of the gate's pure decisions outlives the tests, and the models' replays alone
      kill at least 90% of them.
    area: gate
    layer: example
    profile: nightly
    evidence:
      - test:./gate/internal/decide:TestVerifyConcludesFromFacts
      - generated:./gate/internal/decide
      - generated:./gate/internal/history
      - generated:./gate/internal/ready
      - generated:./gate/internal/reuse
      - replay-kills:./gate/internal/decide
      - replay-kills:./gate/internal/history
      - replay-kills:./gate/internal/ready
      - replay-kills:./gate/internal/reuse
    notVerified:
      - Faults that no operator makes, such as a missing rule.
      - The parsers of receipts, manifests and reports, and code that touches processes or files. They have seeded mutants only.
      - That the two mutants declared equivalent are so. Their reasons are arguments, not checks.
