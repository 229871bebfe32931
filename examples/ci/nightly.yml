# Tests the default branch in four shards, and merges them into one report.
# Copy it to .github/workflows/, and fill in OWNER and REPOSITORY.
#
# build-server.yml stands for your own build. It must upload, under the name given, a server.tar that holds
# bin/llama-server and the libraries that it loads. (An artifact alone would lose the execute bit.)
name: Nightly determinism

on:
  schedule:
    - cron: '23 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    uses: OWNER/REPOSITORY/.github/workflows/build-server.yml@master
    with:
      ref: ${{ github.sha }}
      artifact: server

  shard:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      # A finding in one shard must not cancel the others: the merge needs all four.
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: server
          path: server
      - name: Unpack the server
        run: tar -xf server/server.tar -C server
      - uses: OWNER/lockstep@main
        with:
          server: server/bin/llama-server
          shard: ${{ matrix.index }}/4

  merge:
    needs: shard
    if: ${{ !cancelled() && needs.shard.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: lockstep-shard-*
          path: shards
      - uses: OWNER/lockstep@main
        with:
          runs: shards/*
