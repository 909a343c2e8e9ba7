claims:
  - id: submodules-are-bound
    statement: A declared check runs only if each submodule, to any depth, is checked out at its recorded commit, and their files are part of its input as the top's are.
    area: gate
    layer: example
    evidence:
      - test:./internal/tree:TestSubmodulesAreJudgedLikeTheTop
      - test:./internal/tree:TestSubmoduleFilesAreBound
      - test:./gate/internal/decide:TestRefusalsComeInOrder
      - mutant:moved-submodule-accepted
      - mutant:submodule-files-unbound
      - mutant:glob-hides-submodule
    notVerified:
      - A submodule that is moved and moved back during a run, between commits with the same files.
      - The gate's model, which knows submodules only as the one-command form refuses them.

  - id: lfs-files-are-bound
    statement: A Git LFS file is clean only with the size and SHA-256 of its pointer in HEAD. One that is still a pointer is refused, and no filter is run to tell.
    area: gate
    layer: example
    evidence:
      - test:./internal/tree:TestLFSFilesAreHeldAgainstTheirPointers
      - test:./internal/git:TestParsePointer
      - test:./gate/internal/decide:TestRefusalsComeInOrder
      - mutant:lfs-size-suffices
      - mutant:unfetched-pointer-launches
    notVerified:
      - That an LFS server holds the content.
