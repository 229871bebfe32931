name: Nightly

on:
  schedule:
    - cron: '41 4 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # What takes too long for every change: the default tier, every written scenario on every build, and the whole sweep.
  whole:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - run: bash .ci/run
        env:
          LOCKSTEP_TEST_WHOLE: '1'

  # The shipped suite on llama.cpp's newest release, so that a change upstream is seen within a day.
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        env:
          # Without one, runners that share an address share a small quota for the list of releases.
          GITHUB_TOKEN: ${{ github.token }}
        with:
          server: latest
