# Posts the summary of pull-request.yml as one comment, which it updates. Copy it to .github/workflows/ on your default
# branch.
#
# A fork's own workflow gets no token that can write. This one does, so it checks nothing out, runs nothing from the
# artifact, and takes the pull request's number from GitHub. A fork still decides what the summary says.
name: Determinism comment

on:
  workflow_run:
    workflows: [Determinism]
    types: [completed]

concurrency:
  group: ${{ github.workflow }}-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

permissions:
  actions: read
  pull-requests: write

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      # There is none if a build failed.
      - uses: actions/download-artifact@v7
        continue-on-error: true
        with:
          name: lockstep
          path: untrusted
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Post the summary
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          BRANCH: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
          SHA: ${{ github.event.workflow_run.head_sha }}
          RUN: ${{ github.event.workflow_run.html_url }}
        run: |
          number=$(gh api --method GET "repos/$GH_REPO/pulls" -f "head=$BRANCH" \
            --jq 'map(select(.head.sha == env.SHA))[0].number // empty')
          # A newer push has its own run.
          [ -n "$number" ] || exit 0
          export MARK='<!-- lockstep -->'
          printf '%s\n[Run](%s) of %s\n\n' "$MARK" "$RUN" "$SHA" > body.md
          if [ -f untrusted/summary.md ] && [ ! -L untrusted/summary.md ]; then
            head -c 65000 untrusted/summary.md >> body.md
          else
            echo '## ⚠️ Lockstep: No verdict, since the comparison did not run' >> body.md
          fi
          ours=$(gh api --paginate "repos/$GH_REPO/issues/$number/comments" \
            --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id')
          if [ -n "$ours" ]; then
            gh api --silent --method PATCH "repos/$GH_REPO/issues/comments/${ours%%$'\n'*}" -F body=@body.md
          else
            gh api --silent --method POST "repos/$GH_REPO/issues/$number/comments" -F body=@body.md
          fi
