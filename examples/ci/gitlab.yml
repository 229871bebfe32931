# Fails a merge request on what it newly breaks. Add it to .gitlab-ci.yml, and fill in OWNER.
#
# build-base and build-head stand for your own build jobs, of the target branch and of the merge request. Their
# artifacts must hold base/bin/llama-server and head/bin/llama-server, with the libraries that those load.
lockstep:
  stage: test
  image: node:22
  needs: [build-base, build-head]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    LOCKSTEP_REPOSITORY: https://github.com/OWNER/lockstep.git
    LOCKSTEP_CACHE: $CI_PROJECT_DIR/.lockstep-cache/lockstep
    npm_config_cache: $CI_PROJECT_DIR/.lockstep-cache/npm
  cache:
    key: lockstep
    paths: [.lockstep-cache]
    when: always
  script:
    - lockstep=$(mktemp -d)
    - git clone --quiet --depth 1 "$LOCKSTEP_REPOSITORY" "$lockstep"
    - (cd "$lockstep" && npm ci --include=dev --ignore-scripts --prefer-offline && npm run build)
    - node "$lockstep/dist/support/cli/main.js" compare --base base/bin/llama-server --head head/bin/llama-server --out lockstep-report
  artifacts:
    when: always
    paths: [lockstep-report]
    reports:
      junit: lockstep-report/junit.xml
