name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [22, 24, 26]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/cache@v5
        with:
          path: ~/.cache/lockstep
          key: builds-${{ runner.os }}-${{ hashFiles('.ci/run', 'fixtures/models.json') }}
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

  # A fresh machine, with Node alone: the server is upstream's archive.
  start:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    env:
      GITHUB_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - shell: bash
        run: |
          npm start -- --quick
          node dist/support/cli/main.js compare --base b9222 --head b9222 --tags @seeds

  # The tests run the action's scripts, but only a real runner can show that its caching and upload work.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        with:
          base: b9222
          head: b9222
          tags: '@seeds'
          same-output: true
