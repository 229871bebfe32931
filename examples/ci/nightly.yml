# Runs the exhaustive tier on the default branch in four shards, merges them into one report, and hunts for 20 minutes.
# Copy it to .github/workflows/, and fill in OWNER and REPOSITORY.
#
# build-server.yml stands for your own build. It must upload, under the name given, a server.tar that holds
# bin/llama-server and the libraries that it loads. (An artifact alone would lose the execute bit.)
#
# It is green for the faults in .github/lockstep-known.json, and red for any other. To make that list, or to renew it,
# start the workflow by hand with "baseline" ticked, and commit the file that it uploads.
name: Nightly determinism

on:
  schedule:
    - cron: '23 3 * * *'
  workflow_dispatch:
    inputs:
      baseline:
        description: Write the known list, in place of testing against it
        type: boolean

permissions:
  contents: read

jobs:
  build:
    uses: OWNER/REPOSITORY/.github/workflows/build-server.yml@master
    with:
      ref: ${{ github.sha }}
      artifact: server

  baseline:
    needs: build
    if: ${{ inputs.baseline }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: server
          path: server
      - name: Unpack the server
        run: tar -xf server/server.tar -C server
      - uses: OWNER/lockstep@main
        with:
          server: server/bin/llama-server
          tags: '@exhaustive'
          arguments: --update-known=.github/lockstep-known.json
      - if: ${{ !cancelled() }}
        uses: OWNER/lockstep@main
        with:
          server: server/bin/llama-server
          hunt: 40
          arguments: --update-known=.github/lockstep-known.json
          artifact: lockstep-hunt
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: lockstep-known
          path: .github/lockstep-known.json
          include-hidden-files: true

  shard:
    needs: build
    if: ${{ !inputs.baseline }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      # A finding in one shard must not cancel the others: the merge needs all four.
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: server
          path: server
      - name: Unpack the server
        run: tar -xf server/server.tar -C server
      - uses: OWNER/lockstep@main
        with:
          server: server/bin/llama-server
          tags: '@exhaustive'
          shard: ${{ matrix.index }}/4
          arguments: --known=.github/lockstep-known.json

  hunt:
    needs: build
    if: ${{ !inputs.baseline }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: server
          path: server
      - name: Unpack the server
        run: tar -xf server/server.tar -C server
      - uses: OWNER/lockstep@main
        with:
          server: server/bin/llama-server
          hunt: 20
          arguments: --known=.github/lockstep-known.json
          artifact: lockstep-hunt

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
