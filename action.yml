name: Lockstep
description: Test whether a llama.cpp server answers a seeded request the same way, and fail on what a change made worse.
branding:
  icon: repeat
  color: purple

inputs:
  base:
    description: With `head`, compares two builds. A llama-server's path, a build name such as b9222, or a saved run.
  head:
    description: The build to hold against `base`. A llama-server's path, or a build name.
  server:
    description: Tests this one build, in place of a comparison. A llama-server's path, a build name, a version such as v1.0.0, or `latest`.
  hunt:
    description: With `server`, hunts for this many minutes, in place of running features.
  runs:
    description: Merges these run folders, in place of running anything. One path or glob a line.
  features:
    description: Your own feature files or folders, one a line. By default, the shipped features.
  tags:
    description: A tag expression that selects scenarios, such as `@seeds or @batching`.
  shard:
    description: Runs one share of the scenarios, written I/N.
  quick:
    description: Set to `true` to run only the shipped scenarios that reach most of the server, in about a minute.
    default: 'false'
  accept-changes:
    description: Set to `true` to report changed behaviour in a comparison, and not fail on it.
    default: 'false'
  same-output:
    description: Set to `true` to fail a comparison on any changed output.
    default: 'false'
  arguments:
    description: More arguments, one a line and without quotes. Those after a line of `--` go to the server.
  out:
    description: The folder for the reports and bundles.
    default: lockstep-report
  artifact:
    description: The name under which that folder is uploaded; a shard adds `-shard-I`. Empty uploads nothing.
    default: lockstep
  token:
    description: Lifts GitHub's limit on look-ups of llama.cpp's releases. No server gets it.
    default: ${{ github.server_url == 'https://github.com' && github.token || '' }}

outputs:
  exit-code:
    description: 0 for nothing new, 1 for a finding, 2 for bad input or set-up, 3 for an inconclusive run.
    value: ${{ steps.lockstep.outputs.exit-code }}

# Inputs reach the scripts only through `env`. Written into a script, a branch or file name could run as code.
runs:
  using: composite
  steps:
    - id: prepare
      name: Prepare
      shell: bash
      env:
        BUILDS: ${{ inputs.base }} ${{ inputs.head }} ${{ inputs.server }}
        WORK: ${{ inputs.artifact }} ${{ inputs.quick }} ${{ inputs.shard }} ${{ inputs.tags }} ${{ inputs.features }} ${{ inputs.arguments }}
      run: |
        names=$(tr ' ' '\n' <<< "$BUILDS" | grep -Ex 'b[0-9]+|v[0-9.]+' | sort -u | tr '\n' '-' || true)
        sum=$(cat "$GITHUB_ACTION_PATH/package-lock.json" "$GITHUB_ACTION_PATH/fixtures/models.json" | cksum)
        echo "key=lockstep-$RUNNER_OS-$RUNNER_ARCH-$names${sum%% *}" >> "$GITHUB_OUTPUT"
        work=$(cksum <<< "${GITHUB_JOB:-} $WORK")
        echo "results=lockstep-results-$RUNNER_OS-$RUNNER_ARCH-${work%% *}-" >> "$GITHUB_OUTPUT"
        # The job's own Node is left in place if it will do.
        if node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major > 20 || (major == 20 && minor > 18) ? 0 : 1)' 2> /dev/null; then
          echo 'has-node=true' >> "$GITHUB_OUTPUT"
        fi

    - if: steps.prepare.outputs.has-node != 'true'
      uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: |
          ${{ runner.temp }}/lockstep-cache/npm
          ${{ runner.temp }}/lockstep-cache/lockstep/*
          !${{ runner.temp }}/lockstep-cache/lockstep/results
        key: ${{ steps.prepare.outputs.key }}

    # An entry is never replaced, so each comparison saves its own, and takes the newest.
    - if: inputs.base != ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/lockstep-cache/lockstep/results
        key: ${{ steps.prepare.outputs.results }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.prepare.outputs.results }}

    - id: install
      name: Install Lockstep
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --cache "$RUNNER_TEMP/lockstep-cache/npm"
        npm run build

    - id: lockstep
      name: Run Lockstep
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HEAD: ${{ inputs.head }}
        INPUT_SERVER: ${{ inputs.server }}
        INPUT_HUNT: ${{ inputs.hunt }}
        INPUT_RUNS: ${{ inputs.runs }}
        INPUT_FEATURES: ${{ inputs.features }}
        INPUT_TAGS: ${{ inputs.tags }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_QUICK: ${{ inputs.quick }}
        INPUT_ACCEPT_CHANGES: ${{ inputs.accept-changes }}
        INPUT_SAME_OUTPUT: ${{ inputs.same-output }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_ARTIFACT: ${{ inputs.artifact }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        refuse() {
          echo "::error title=Lockstep::$1"
          echo 'exit-code=2' >> "$GITHUB_OUTPUT"
          exit 2
        }
        add_lines() {
          while IFS= read -r line; do
            if [[ -n $line ]]; then words+=("$line"); fi
          done <<< "$1"
        }
        add_switch() {
          case $2 in
            true) words+=("--$1") ;;
            false | '') ;;
            *) refuse "\"$1\" must be true or false." ;;
          esac
        }

        case "${INPUT_BASE:+base}${INPUT_HEAD:+head}${INPUT_SERVER:+server}${INPUT_HUNT:+hunt}${INPUT_RUNS:+runs}" in
          basehead) words=(compare "--base=$INPUT_BASE" "--head=$INPUT_HEAD") ;;
          server) words=(run "--server=$INPUT_SERVER") ;;
          serverhunt) words=(hunt "--server=$INPUT_SERVER" "--minutes=$INPUT_HUNT") ;;
          runs)
            words=(report)
            while IFS= read -r pattern; do
              # A pattern that matches nothing is passed on, for Lockstep to refuse by name.
              if [[ -n $pattern ]]; then add_lines "$(compgen -G "$pattern" || echo "$pattern")"; fi
            done <<< "$INPUT_RUNS"
            ;;
          *) refuse 'Give "base" and "head" to compare two builds, or "server" to test or hunt on one, or "runs" to merge shards.' ;;
        esac
        add_switch quick "$INPUT_QUICK"
        add_switch accept-changes "$INPUT_ACCEPT_CHANGES"
        add_switch same-output "$INPUT_SAME_OUTPUT"
        [[ $INPUT_SHARD =~ ^([0-9]+/[0-9]+)?$ ]] || refuse '"shard" must be written I/N, as in 2/4.'
        [[ -n $INPUT_OUT ]] || refuse '"out" must name a folder.'
        if [[ -n $INPUT_TAGS ]]; then words+=("--tags=$INPUT_TAGS"); fi
        if [[ -n $INPUT_SHARD ]]; then words+=("--shard=$INPUT_SHARD"); fi
        words+=("--out=$INPUT_OUT")
        add_lines "$INPUT_FEATURES"
        add_lines "$INPUT_ARGUMENTS"

        export LOCKSTEP_CACHE=${LOCKSTEP_CACHE:-$RUNNER_TEMP/lockstep-cache/lockstep}
        export GITHUB_TOKEN=${GITHUB_TOKEN:-$INPUT_TOKEN}
        unset INPUT_TOKEN
        code=0
        node "$GITHUB_ACTION_PATH/dist/support/cli/main.js" "${words[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [[ -n $INPUT_ARTIFACT && -f $INPUT_OUT/run.json ]]; then
          echo "artifact=${INPUT_ARTIFACT//$'\n'/}${INPUT_SHARD:+-shard-${INPUT_SHARD%/*}}" >> "$GITHUB_OUTPUT"
        fi
        exit "$code"

    - if: ${{ !cancelled() && steps.lockstep.outputs.artifact != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.lockstep.outputs.artifact }}
        path: ${{ inputs.out }}
        overwrite: true

    # Saved here and not when the job ends, which happens only after a green job.
    - if: ${{ !cancelled() && steps.install.outcome == 'success' && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: |
          ${{ runner.temp }}/lockstep-cache/npm
          ${{ runner.temp }}/lockstep-cache/lockstep/*
          !${{ runner.temp }}/lockstep-cache/lockstep/results
        key: ${{ steps.prepare.outputs.key }}

    - if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.base != '' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/lockstep-cache/lockstep/results
        key: ${{ steps.prepare.outputs.results }}${{ github.run_id }}-${{ github.run_attempt }}
