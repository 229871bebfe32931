# Runs the shipped suite on llama.cpp's newest release, so that a change upstream is seen within a day.
name: Latest llama.cpp

on:
  schedule:
    - cron: '41 4 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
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
