name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed of an earlier night, to repeat it
        required: false

permissions:
  contents: read

env:
  # A job that is run again keeps the id of its run, so its shard still merges with the others.
  SEED: ${{ inputs.seed || github.run_id }}

jobs:
  shard:
    runs-on: ubuntu-latest
    # Above the time budget in surety.yaml, so that Surety ends the work and stores its results.
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make build lean && echo "$PWD/bin/tools/bin" >> "$GITHUB_PATH"
      - run: bin/surety check --progress --profile nightly --seed "$SEED" --shard "$SHARD" --out "$RUNNER_TEMP/shard"
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard
          overwrite: true

  dist:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: make dist test-dist

  merge:
    needs: shard
    # A failed or lost shard must not hide what the others found.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - run: make build
      - run: bin/surety merge "$RUNNER_TEMP"/shards/* --out "$RUNNER_TEMP/nightly"
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: nightly
          path: ${{ runner.temp }}/nightly
          overwrite: true
