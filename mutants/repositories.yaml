mutants:
  - id: moved-submodule-accepted
    defect: A submodule may be on any commit.
    file: internal/tree/submodule.go
    search: 'sub.found.Head != sub.link.ID || '
    replace: ''
    killedBy: ./internal/tree:TestSubmodulesAreJudgedLikeTheTop

  - id: submodule-files-unbound
    defect: The files of a submodule are no part of the fingerprint.
    file: internal/tree/submodule.go
    search: 'c.reading.adopt(paths[i], sub.reading)'
    replace: ''
    killedBy: ./internal/tree:TestSubmoduleFilesAreBound

  - id: glob-hides-submodule
    defect: A glob that matches only a submodule's path leaves out all of its files.
    file: internal/tree/tree.go
    search: '(!o.Deep || e.Mode != git.Gitlink) && '
    replace: ''
    killedBy: ./internal/tree:TestSubmoduleFilesAreBound

  - id: lfs-size-suffices
    defect: An LFS file of the right size counts as the committed one.
    file: internal/tree/lfs.go
    search: 'hex.EncodeToString(f.sum[:]) != wanted[i].SHA256'
    replace: 'len(hex.EncodeToString(f.sum[:])) != len(wanted[i].SHA256)'
    killedBy: ./internal/tree:TestLFSFilesAreHeldAgainstTheirPointers

  - id: unfetched-pointer-launches
    defect: A check runs on an LFS pointer in place of its content.
    file: gate/internal/decide/refuse.go
    search: 'len(s.Unfetched) > 0'
    replace: 'false'
    killedBy: ./gate/internal/decide:TestRefusalsComeInOrder
