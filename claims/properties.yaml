corpus: seeds/corpus.json

claims:
  - id: store-agrees-with-reference
    statement: After each of any sequence of starts, finishes, cancels, kills, waivers and reuses on three chains, the store has answered as a simple reference does, and a new reader finds the same attempts and waivers in the same order.
    area: gate
    layer: stateful
    evidence:
      - test:./gate/internal/store:TestCommandsAgreeWithTheReference
      - mutant:reuse-of-a-reuse-recorded
    notVerified:
      - Sequences of more than 30 commands, and those that were not drawn.
      - A real disk, calls that overlap, and a process that dies within a call.

  - id: verdict-follows-the-history
    statement: The verdict is ready exactly if some checks are required and each has passed or is validly waived. Informational checks change nothing, a policy only ever blocks, and a finding is never ready.
    area: gate
    layer: property
    evidence:
      - test:./gate/internal/ready:TestDecide
      - mutant:timeout-is-no-failure
    notVerified:
      - More than three checks, or more than four attempts and waivers of one.

  - id: traces-read-exactly
    statement: Each spelling of a value in a trace reads as that value, and a written trace reads back. Repeated members and keys, integers that are not canonical, deep nesting and misindexed or incomplete states are refused.
    area: harness
    layer: property
    evidence:
      - test:./quint/itf:TestEverySpellingReadsAsItsValue
      - test:./quint/itf:TestWrittenTracesReadBack
      - test:./quint/itf:TestDuplicatesAreRefusedExactlyWhenValuesAreEqual
      - test:./quint/itf:TestIntegersAreReadExactlyWhenCanonical
      - test:./quint/itf:TestEachContainerIsOneLevelOfNesting
      - test:./quint/itf:TestStatesMustBeIndexedAndAssignTheDeclaredVariables
      - mutant:trace-repeated-key-accepted
    notVerified:
      - Values nested more than three deep, or with more than three members.

  - id: covering-prefixes-keep-every-key
    statement: The prefixes that a covering replay chooses show everything that the whole paths show.
    area: harness
    layer: property
    evidence:
      - test:./replay:TestChosenPrefixesKeepEveryKey
    notVerified:
      - That the prefixes are the shortest that would do.
      - Twenty paths or more.

  - id: properties-cannot-pass-on-nothing
    statement: A property fails if it runs no cases, discards most, or only ever sees one input. Its report counts only cases that ran, and its corpus entries run first with their own seed and size.
    area: harness
    layer: example
    evidence:
      - test:./seeds:TestAPropertyThatCouldNotFailIsRefused
      - test:./seeds:TestAMachineThatChecksNothingIsRefused
      - test:./seeds:TestAFailureThatShrinksToADiscardStillFails
      - test:./seeds:TestTheReportCountsOnlyCasesThatRan
      - test:./seeds:TestAnEntryRunsFirstWithItsOwnSeedAndSize
      - test:./seeds:TestTheMultiplierIsACanonicalIntegerFrom1To100
      - mutant:property-verdict-after-shrinking
    notVerified:
      - A condition that is true whatever the code does. Only a mutant shows that a property can fail.
      - That a corpus entry still gives the input that once failed, after its generators have changed.
