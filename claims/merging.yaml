claims:
  - id: change-cannot-loosen-its-gate
    statement: Under --policy-from, a change that removes or redeclares a check that the revision requires, moves the project, or waives a check without the revision's word, is never ready.
    area: merging
    layer: example
    evidence:
      - test:./gate/internal/ready:TestAChangeOnlyAddsToTheRulesOfItsBase
      - test:./internal/config:TestKeysDifferOnlyInMeaning
      - test:./cmd/surety:TestScripts/ready_policy_from
      - test:./cmd/surety:TestScripts/ready_policy_place
      - mutant:loosened-check-passes
      - mutant:others-outputs-unseen
      - mutant:new-outputs-hide-tracked-file
      - mutant:default-grants-waivers
      - mutant:change-lifts-policy
      - mutant:symlink-leads-to-lax-project
    assumptions: [honest-host]
    notVerified:
      - The scripts and tests that a check runs, and the workflow that calls ready. They are the change's own.

  - id: signed-verdict-is-about-one-commit
    statement: A verdict is signed only if the config and each required check are about the commit that is checked out, and nothing else.
    area: merging
    layer: example
    evidence:
      - test:./cmd/surety:TestScripts/ready_sign
      - test:./cmd/surety:TestScripts/ready_sign_refused
      - mutant:hidden-edit-signed
    assumptions: [honest-host, no-history-forger]
    notVerified:
      - Ignored files, and a tracked file that outputs hide and that differed only while the check ran.

  - id: only-a-ready-verdict-verifies
    statement: A signed verdict verifies only if it is byte for byte what a listed key signed, is about the expected commit, agrees with itself, and is not blocked.
    area: merging
    layer: example
    evidence:
      - test:./gate/internal/attest:TestSignatureIsOverThePAE
      - test:./gate/internal/attest:TestNoChangedByteVerifies
      - mutant:signature-unchecked
      - mutant:verdict-of-any-commit
      - mutant:blocked-verdict-verifies
      - mutant:envelope-respelled
      - mutant:contradiction-verifies
      - mutant:restricted-signer-trusted
    notVerified:
      - Ed25519 itself, and who holds the key.
      - That another in-toto tool reads the statement.
