mutants:
  - id: reuse-of-a-reuse-recorded
    defect: The history takes a reuse whose source ran nothing.
    file: gate/internal/history/chain.go
    search: ' || source.Source != nil'
    replace: ''
    killedBy: ./gate/internal/store:TestCommandsAgreeWithTheReference

  - id: timeout-is-no-failure
    defect: A pass after a timeout gets past the policy that blocks a pass after a failure.
    file: gate/internal/ready/ready.go
    search: ' || a.State == history.TimedOut'
    replace: ''
    killedBy: ./gate/internal/ready:TestDecide

  - id: trace-repeated-key-accepted
    defect: A map that has one key twice is read as if it had it once.
    file: quint/itf/values.go
    search: 'len(value.Entries(m)) != len(entries)'
    replace: 'false'
    killedBy: ./quint/itf:TestDuplicatesAreRefusedExactlyWhenValuesAreEqual

  - id: property-verdict-after-shrinking
    defect: A failing input that shrinks to a discarded one counts as a discard.
    file: seeds/case.go
    search: 'o := s.try(c, 0)'
    replace: 'o := s.try(c, maxShrinks)'
    killedBy: ./seeds:TestAFailureThatShrinksToADiscardStillFails
