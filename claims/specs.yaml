claims:
  - id: specs-pass-only-when-proved
    statement: A feature is PASSING only if each of its own, required and global rules that is not deferred has a pass or a fresh stamp, and no fail. Its vhash is that of the format.
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/coverage:TestStatusOfEveryPairOfRules
      - test:./claims/specs/internal/coverage:TestAFeatureWithNoRuleThatCountsIsUntested
      - test:./claims/specs/internal/coverage:TestPublishedHashes
      - test:./claims/specs/internal/coverage:TestWhatEntersTheVHash
      - test:./claims/specs/internal/prooffile:TestACorruptFileIsNamedWithItsLine
      - mutant:specs-fail-hidden-by-pass
      - mutant:specs-stamp-outweighs-failure
      - mutant:specs-global-rule-not-owed
    notVerified:
      - That a stored proof file is true or recent. `status` runs no test.
      - The vhash is held to three published values and to the format's description, not to another program.

  - id: specs-receipt-is-bound
    statement: A feature's receipt with a digest stops holding when a rule's text, a proof's test file or a Scope file changes, and holds in a clean checkout of its commit.
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/receipt:TestAReceiptSaysWhyItNoLongerHolds
      - test:./claims/specs/internal/receipt:TestAReceiptHoldsInEveryCheckoutOfItsCommit
      - mutant:specs-digest-not-compared
      - mutant:specs-digest-omits-rule-text
    assumptions: [sha256]
    notVerified:
      - A receipt that was forged, or has no digest.
      - Files outside Scope, the target of a symlink in it, and edits inside a submodule.
      - Files count by git's object ids, which are SHA-1 in most repositories.

  - id: specs-scope-is-gits
    statement: A Scope names the tracked files that `git ls-files` lists for the same pathspecs, and matching starts no process for each feature.
    area: specs
    layer: differential
    evidence:
      - test:./claims/specs/internal/scope:TestMatchAgreesWithGit
      - test:./claims/specs/internal/scope:TestMatchAgreesWithGitOnExamples
      - test:./claims/specs:TestStatusStartsNoGitProcessPerFeature
      - mutant:specs-star-stops-at-slash
    notVerified:
      - More than one tree of 65 files, or pathspecs of more than three generated parts.
      - Where git departs from its manual, as in an exclusion beside pathspecs that share a folder, the manual is followed.

  - id: specs-stamp-goes-stale
    statement: A stamp is fresh only if its commit is an ancestor of HEAD, no commit since and no uncommitted change touches a Scope that matches files, and its rules read as they did.
    area: specs
    layer: example
    evidence:
      - test:./claims/specs/internal/stamp:TestWhatMakesAStampStale
      - mutant:specs-stamp-ignores-uncommitted
      - mutant:specs-stamp-outlives-rewording
    notVerified:
      - That the person named made the stamp, or carried out the proof.
      - The rewording of a stamped rule that no commit holds yet, and edits inside a submodule.
