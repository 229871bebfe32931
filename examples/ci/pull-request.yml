# Fails a pull request on what it newly breaks, or does otherwise. Copy it to .github/workflows/, and fill in OWNER and
# REPOSITORY. comment.yml posts its verdict on the pull request.
#
# build-server.yml stands for your own build. It must upload, under the name given, a server.tar that holds
# bin/llama-server and the libraries that it loads. (An artifact alone would lose the execute bit.) With `coverage`, it
# must compile with --coverage in the folder build/, and put the .gcno files in the archive too.
name: Determinism

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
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
          # The label "thorough" runs every scenario and soak.
          quick: ${{ !contains(github.event.pull_request.labels.*.name, 'thorough') }}
          # The label "changes-behaviour" says that the change is meant. It is still reported.
          accept-changes: ${{ contains(github.event.pull_request.labels.*.name, 'changes-behaviour') }}
          # With the label "bit-exact", no token or probability may change.
          same-output: ${{ contains(github.event.pull_request.labels.*.name, 'bit-exact') }}

  build-counting:
    uses: OWNER/REPOSITORY/.github/workflows/build-server.yml@master
    with:
      ref: ${{ github.sha }}
      artifact: counting
      coverage: true

  # A green verdict says nothing of a changed line that no request ran. This lists those lines in the job's summary.
  reach:
    needs: [build-base, build-counting]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: base
          path: base
      - uses: actions/download-artifact@v7
        with:
          name: counting
          path: build
      - name: Unpack the servers
        run: |
          tar -xf base/server.tar -C base
          tar -xf build/server.tar -C build
      - uses: OWNER/lockstep@main
        # The verdict is the other job's.
        continue-on-error: true
        with:
          base: base/bin/llama-server
          head: build/bin/llama-server
          quick: ${{ !contains(github.event.pull_request.labels.*.name, 'thorough') }}
          accept-changes: true
          arguments: --clean-exit
          artifact: ''
      - name: List the changed lines that did not run
        run: |
          pipx run gcovr --root . --gcov-ignore-parse-errors all --merge-mode-functions merge-use-line-min --cobertura lines.xml build
          pipx run diff-cover lines.xml --compare-branch 'HEAD^1' --format markdown:reach.md
          cat reach.md >> "$GITHUB_STEP_SUMMARY"
