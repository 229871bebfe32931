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
        node: [20, 22, 24]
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
      - run: bash .ci/run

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
