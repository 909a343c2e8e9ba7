# No other package's tests are listed: those of ./gate start and signal real processes, which no mutant may steer.
mutate:
  packages:
    - package: ./gate/internal/decide
      replayKills: 90
