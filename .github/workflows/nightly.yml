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
      # Hosted runners have no conda, and the expected outcomes are those of conda-forge's builds.
      - name: Install micromamba
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir "$RUNNER_TEMP/bin"
          gh release download 2.9.0-0 --repo mamba-org/micromamba-releases --pattern micromamba-linux-64 --output "$RUNNER_TEMP/bin/micromamba"
          chmod +x "$RUNNER_TEMP/bin/micromamba"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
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
        with:
          server: latest
