# Fails a pull request on what it newly breaks. Copy it to .github/workflows/, and fill in OWNER and REPOSITORY.
#
# build-server.yml stands for your own build. It must upload, under the name given, a server.tar that holds
# bin/llama-server and the libraries that it loads. (An artifact alone would lose the execute bit.)
name: Determinism

on:
  pull_request:
    # Only what can change the server's answers.
    paths:
      - 'CMakeLists.txt'
      - 'cmake/**'
      - 'common/**'
      - 'ggml/**'
      - 'include/**'
      - 'src/**'
      - 'tools/mtmd/**'
      - 'tools/server/**'
      - 'vendor/**'

# A new push makes the run for the one before pointless.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

permissions:
  contents: read

jobs:
  # The base that the event names can be older than the one merged into, and others' changes would count as this one's.
  parent:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      sha: ${{ steps.parent.outputs.sha }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - id: parent
        name: Find the merge commit's first parent
        run: |
          sha=$(git rev-parse --verify 'HEAD^1')
          echo "sha=$sha" >> "$GITHUB_OUTPUT"

  build-base:
    needs: parent
    uses: OWNER/REPOSITORY/.github/workflows/build-server.yml@master
    with:
      ref: ${{ needs.parent.outputs.sha }}
      artifact: base

  build-head:
    uses: OWNER/REPOSITORY/.github/workflows/build-server.yml@master
    with:
      # The pull request merged into its base, so that a branch that is behind is not blamed for lacking a fix.
      ref: ${{ github.sha }}
      artifact: head

  compare:
    needs: [build-base, build-head]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: base
          path: base
      - uses: actions/download-artifact@v7
        with:
          name: head
          path: head
      - name: Unpack the servers
        run: |
          tar -xf base/server.tar -C base
          tar -xf head/server.tar -C head
      - uses: OWNER/lockstep@main
        with:
          base: base/bin/llama-server
          head: head/bin/llama-server
          # Label a refactor "bit-exact" before pushing to it, and no token or probability may change.
          same-output: ${{ contains(github.event.pull_request.labels.*.name, 'bit-exact') }}
