# The excluded tests start and signal real processes, which no mutant may steer.
mutate:
  packages:
    - package: ./gate/internal/history
      replayKills: 90
    - package: ./gate/internal/ready
      excludeTests: ["./gate/internal/ready:TestAttemptsConformForReal", "./gate/internal/ready:TestAcrossConformsForReal"]
      replayKills: 90
    - package: ./gate/internal/reuse
      excludeTests: ["./gate/internal/reuse:TestReuseConformsForReal"]
      replayKills: 90
  equivalent:
    - id: gate/internal/ready/ready.go:waiverInForce:boundary:a41e79f228
      reason: An attempt's start and a waiver are two events of one chain, so their sequence numbers are never equal.
    - id: gate/internal/ready/origins.go:importedSince:boundary:962749a5b9
      reason: An import and a waiver are two events of one chain, in which the order only rises, so theirs are never equal.
    - id: gate/internal/reuse/reuse.go:Candidate:boundary:e7a172f89c
      reason: >-
        Two attempts share an end only if neither has one. Then the source is the latest attempt and did not
        pass, which refuses the reuse with the same code.
