mutants:
  - id: store-writers-take-no-turns
    defect: Each writer locks a file of its own, so the store has no lock.
    file: gate/internal/store/write.go
    search: 's.Disk.Lock(ctx, "lock")'
    replace: 's.Disk.Lock(ctx, "lock"+rand.Text())'
    killedBy: ./gate/internal/store:TestConcurrentCallsAreLinearizable

  - id: second-finish-acknowledged
    defect: A supervisor that finishes again is told that its new result was recorded.
    file: gate/internal/store/write.go
    search: 'return d.store.append(chain, '
    replace: 'if attempt.Ended > 0 { return nil }; return d.store.append(chain, '
    killedBy: ./gate/internal/ready:TestStoreRefusesWhatTheModelDisables

  - id: store-head-before-record
    defect: The head is written before its record, so a crash between them damages the chain.
    file: gate/internal/store/write.go
    search: 'if err := s.Disk.Create(recordFile('
    replace: '_ = s.Disk.Replace(headFile(name), chain.Head()); if err := s.Disk.Create(recordFile('
    killedBy: ./gate/internal/store:TestSupervisorKilledAtEveryWrite

  - id: store-failed-sync-acknowledged
    defect: A write is acknowledged although its folder could not be synced.
    file: gate/internal/durable/durable.go
    search: 'return Step("sync", dir, folder.Sync)'
    replace: '_ = Step("sync", dir, folder.Sync); return nil'
    killedBy: ./gate/internal/store:TestSupervisorOnADiskFullOnce

  - id: store-new-folder-not-synced
    defect: A power cut can take a new folder, and the records that were acknowledged in it.
    file: gate/internal/durable/durable.go
    search: 'return SyncDir(filepath.Dir(dir))'
    replace: 'return nil'
    killedBy: ./gate/internal/durable:TestContentIsSyncedBeforeItsNameAndItsNameBeforeReturn

  - id: store-headless-chain-is-empty
    defect: A chain whose head was deleted reads as no attempts.
    file: gate/internal/store/read.go
    search: 'errors.New("its head is missing")'
    replace: 'nil'
    killedBy: ./gate/internal/store:TestMissingOrReplacedHistoryIsDamage

  - id: store-newest-record-not-missed
    defect: Deleting the newest record goes unseen.
    file: gate/internal/history/record.go
    search: 'if !reached {'
    replace: 'if !reached && false {'
    killedBy: ./gate/internal/store:TestMissingOrReplacedHistoryIsDamage

  - id: store-record-digest-unchecked
    defect: A record is believed whatever its digest.
    file: gate/internal/history/record.go
    search: 'newRecord(r.Event, r.MAC).bytes()'
    replace: 'r.bytes()'
    killedBy: ./gate/internal/store:TestEveryAlteredByteIsDamage

  - id: store-foreign-record-accepted
    defect: A record from another history is taken if it has the right number.
    file: gate/internal/history/chain.go
    search: 'event.Previous == c.newest'
    replace: 'true'
    killedBy: ./gate/internal/store:TestSwappedFilesAreDamage

  - id: store-follows-symlinks
    defect: A link in place of a record is followed out of the evidence folder.
    file: gate/internal/store/disk.go
    search: ' | syscall.O_NOFOLLOW'
    replace: ''
    killedBy: ./gate/internal/store:TestMissingOrReplacedHistoryIsDamage
