# Make the job "ready" a required status check. See ../recipes.md.
name: Gate

on:
  pull_request:
  merge_group:

permissions:
  contents: read

env:
  # Pin a version or a commit, so that every job has the same Surety.
  SURETY: github.com/surety/surety/cmd/surety@latest

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        label: [vet, unit]
    env:
      LABEL: ${{ matrix.label }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive
          lfs: true
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - run: go install "$SURETY"
      - id: run
        run: surety run "$LABEL"
      - id: export
        if: ${{ !cancelled() }}
        run: surety attempts export "$RUNNER_TEMP/$LABEL.attempts"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: attempts-${{ matrix.label }}
          path: ${{ runner.temp }}/${{ matrix.label }}.attempts
          overwrite: true

  ready:
    needs: check
    if: ${{ always() }}
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
          lfs: true
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - run: go install "$SURETY"
      - uses: actions/download-artifact@v4
        with:
          pattern: attempts-*
          merge-multiple: true
          path: ${{ runner.temp }}/attempts
      - id: import
        run: surety attempts import "$RUNNER_TEMP"/attempts/*.attempts
      - id: ready
        run: surety ready --policy-from "$BASE"
