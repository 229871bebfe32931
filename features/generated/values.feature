# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @values @sampler
Feature: Every value of every setting keeps the claim of its class

  A neutral setting changes no answer. A shaping one changes it equally by every spelling and route, and for its
  own request only.

  Background:
    Given flags may go by their former names
    And 12 max tokens to predict
    And the prompt cache is on

  Scenario Outline: A neutral setting changes no answer
    Given 2 slots
    And the generated model "small"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-300"
    And a prompt of the tokens "1-260 1001-1010"
    When the requests are sent one after another
    Given a prompt of the tokens "1-280"
    And a prompt of the tokens "2001-2030"
    When the requests start together
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case                             | flags                      | fields                                      | evidence             |
      | flag -np 1                       | -np 1                      | {}                                          | the set-up took part |
      | flag --parallel 1                | --parallel 1               | {}                                          | the set-up took part |
      | flag -np 3                       | -np 3                      | {}                                          | the set-up took part |
      | flag -np 16                      | -np 16                     | {}                                          | the set-up took part |
      | flag -np 17                      | -np 17                     | {}                                          | the set-up took part |
      | flag -np 33                      | -np 33                     | {}                                          | the set-up took part |
      | flag -c 640                      | -c 640                     | {}                                          | the set-up took part |
      | flag --ctx-size 640              | --ctx-size 640             | {}                                          | the set-up took part |
      | flag -c 1023                     | -c 1023                    | {}                                          | the set-up took part |
      | flag -c 1025                     | -c 1025                    | {}                                          | the set-up took part |
      | flag -c 4096                     | -c 4096                    | {}                                          | the set-up took part |
      | flag -b 32                       | -b 32                      | {}                                          | the set-up took part |
      | flag --batch-size 32             | --batch-size 32            | {}                                          | the set-up took part |
      | flag -b 1                        | -b 1                       | {}                                          | the set-up took part |
      | flag -b 2                        | -b 2                       | {}                                          | the set-up took part |
      | flag -b 33                       | -b 33                      | {}                                          | the set-up took part |
      | flag -b 299                      | -b 299                     | {}                                          | the set-up took part |
      | flag -b 300                      | -b 300                     | {}                                          | the set-up took part |
      | flag -ub 8                       | -ub 8                      | {}                                          | the set-up took part |
      | flag --ubatch-size 8             | --ubatch-size 8            | {}                                          | the set-up took part |
      | flag -ub 1                       | -ub 1                      | {}                                          | the set-up took part |
      | flag -ub 2                       | -ub 2                      | {}                                          | the set-up took part |
      | flag -ub 7                       | -ub 7                      | {}                                          | the set-up took part |
      | flag -ub 256                     | -ub 256                    | {}                                          | the set-up took part |
      | flag -ub 299                     | -ub 299                    | {}                                          | the set-up took part |
      | flag -ub 300                     | -ub 300                    | {}                                          | the set-up took part |
      | flag -nocb                       | -nocb                      | {}                                          | the set-up took part |
      | flag --no-cont-batching          | --no-cont-batching         | {}                                          | the set-up took part |
      | flag -cb                         | -cb                        | {}                                          | the set-up took part |
      | flag --cont-batching             | --cont-batching            | {}                                          | the set-up took part |
      | flag -fa off                     | -fa off                    | {}                                          | the set-up took part |
      | flag --flash-attn off            | --flash-attn off           | {}                                          | the set-up took part |
      | flag -fa on                      | -fa on                     | {}                                          | the set-up took part |
      | flag -fa auto                    | -fa auto                   | {}                                          | the set-up took part |
      | flag -kvu                        | -kvu                       | {}                                          | the set-up took part |
      | flag --kv-unified                | --kv-unified               | {}                                          | the set-up took part |
      | flag -no-kvu                     | -no-kvu                    | {}                                          | the set-up took part |
      | flag --no-kv-unified             | --no-kv-unified            | {}                                          | the set-up took part |
      | n_probs 0                        |                            | {"n_probs": 0}                              | the set-up took part |
      | logprobs 0                       |                            | {"logprobs": 0}                             | the set-up took part |
      | top_logprobs 0                   |                            | {"top_logprobs": 0}                         | the set-up took part |
      | n_probs 1                        |                            | {"n_probs": 1}                              | the set-up took part |
      | n_probs 512                      |                            | {"n_probs": 512}                            | the set-up took part |
      | stream true                      |                            | {"stream": true}                            | the set-up took part |
      | stream false                     |                            | {"stream": false}                           | the set-up took part |
      | flag --no-cache-prompt           | --no-cache-prompt          | {}                                          | the set-up took part |
      | cache_prompt false               |                            | {"cache_prompt": false}                     | the set-up took part |
      | flag --cache-prompt              | --cache-prompt             | {}                                          | the set-up took part |
      | cache_prompt true                |                            | {"cache_prompt": true}                      | the set-up took part |
      | flag --cache-ram 0               | --cache-ram 0              | {}                                          | the set-up took part |
      | flag -cram 0                     | -cram 0                    | {}                                          | the set-up took part |
      | flag --cache-ram 1               | --cache-ram 1              | {}                                          | the set-up took part |
      | flag --cache-ram minus 1         | --cache-ram -1             | {}                                          | the set-up took part |
      | flag -t 2                        | -t 2                       | {}                                          | the set-up took part |
      | flag --threads 2                 | --threads 2                | {}                                          | the set-up took part |
      | flag -bs                         | -bs                        | {"n_probs": 0}                              | the set-up took part |
      | flag --backend-sampling          | --backend-sampling         | {"n_probs": 0}                              | the set-up took part |
      | backend_sampling true            |                            | {"n_probs": 0, "backend_sampling": true}    | the set-up took part |
      | backend_sampling false           |                            | {"n_probs": 0, "backend_sampling": false}   | the set-up took part |
      | flag -a other                    | -a other                   | {}                                          | the set-up took part |
      | flag --alias other               | --alias other              | {}                                          | the set-up took part |
      | flag --api-prefix /api           | --api-prefix /api          | {}                                          | the set-up took part |
      | flag --no-cache-idle-slots       | --no-cache-idle-slots      | {}                                          | the set-up took part |
      | flag --cache-idle-slots          | --cache-idle-slots         | {}                                          | the set-up took part |
      | flag --check-tensors             | --check-tensors            | {}                                          | the set-up took part |
      | flag -dt 0.1                     | -dt 0.1                    | {}                                          | the set-up took part |
      | flag --defrag-thold 0.1          | --defrag-thold 0.1         | {}                                          | the set-up took part |
      | flag -dio                        | -dio                       | {}                                          | the set-up took part |
      | flag --direct-io                 | --direct-io                | {}                                          | the set-up took part |
      | flag -ndio                       | -ndio                      | {}                                          | the set-up took part |
      | flag --no-direct-io              | --no-direct-io             | {}                                          | the set-up took part |
      | flag -nkvo                       | -nkvo                      | {}                                          | the set-up took part |
      | flag --no-kv-offload             | --no-kv-offload            | {}                                          | the set-up took part |
      | flag -kvo                        | -kvo                       | {}                                          | the set-up took part |
      | flag --kv-offload                | --kv-offload               | {}                                          | the set-up took part |
      | flag -lm none                    | -lm none                   | {}                                          | the set-up took part |
      | flag --load-mode none            | --load-mode none           | {}                                          | the set-up took part |
      | flag -lm mmap                    | -lm mmap                   | {}                                          | the set-up took part |
      | flag --mlock                     | --mlock                    | {}                                          | the set-up took part |
      | flag --no-mmap                   | --no-mmap                  | {}                                          | the set-up took part |
      | flag --mmap                      | --mmap                     | {}                                          | the set-up took part |
      | flag --no-host                   | --no-host                  | {}                                          | the set-up took part |
      | flag --no-op-offload             | --no-op-offload            | {}                                          | the set-up took part |
      | flag --op-offload                | --op-offload               | {}                                          | the set-up took part |
      | flag --perf                      | --perf                     | {}                                          | the set-up took part |
      | flag --no-perf                   | --no-perf                  | {}                                          | the set-up took part |
      | flag --poll 0                    | --poll 0                   | {}                                          | the set-up took part |
      | flag --poll 100                  | --poll 100                 | {}                                          | the set-up took part |
      | flag --poll-batch 0              | --poll-batch 0             | {}                                          | the set-up took part |
      | flag -sps 0                      | -sps 0                     | {}                                          | the set-up took part |
      | flag --slot-prompt-similarity 0  | --slot-prompt-similarity 0 | {}                                          | the set-up took part |
      | flag -sps 0.9                    | -sps 0.9                   | {}                                          | the set-up took part |
      | flag -sps 1                      | -sps 1                     | {}                                          | the set-up took part |
      | flag --sse-ping-interval minus 1 | --sse-ping-interval -1     | {"stream": true}                            | the set-up took part |
      | sse_ping_interval minus 1        |                            | {"stream": true, "sse_ping_interval": -1}   | the set-up took part |
      | sse_ping_interval 1              |                            | {"stream": true, "sse_ping_interval": 1}    | the set-up took part |
      | flag -tb 2                       | -tb 2                      | {}                                          | the set-up took part |
      | flag --threads-batch 2           | --threads-batch 2          | {}                                          | the set-up took part |
      | flag -to 600                     | -to 600                    | {}                                          | the set-up took part |
      | flag --timeout 600               | --timeout 600              | {}                                          | the set-up took part |
      | return_progress true             |                            | {"stream": true, "return_progress": true}   | the set-up took part |
      | timings_per_token true           |                            | {"stream": true, "timings_per_token": true} | the set-up took part |
      | verbose true                     |                            | {"verbose": true}                           | the set-up took part |
      | t_max_predict_ms minus 1         |                            | {"t_max_predict_ms": -1}                    | the set-up took part |
      | t_max_predict_ms 0               |                            | {"t_max_predict_ms": 0}                     | the set-up took part |
      | t_max_predict_ms 600000          |                            | {"t_max_predict_ms": 600000}                | the set-up took part |
      | grammar_lazy false               |                            | {"grammar_lazy": false}                     | the set-up took part |
      | flag --no-warmup                 | --no-warmup                | {}                                          | the set-up took part |
      | flag --warmup                    | --warmup                   | {}                                          | the set-up took part |

    @exhaustive
    Examples:
      | case                              | flags                        | fields                | evidence             |
      | flag --parallel 3                 | --parallel 3                 | {}                    | the set-up took part |
      | flag --parallel 16                | --parallel 16                | {}                    | the set-up took part |
      | flag --parallel 17                | --parallel 17                | {}                    | the set-up took part |
      | flag --parallel 33                | --parallel 33                | {}                    | the set-up took part |
      | flag --ctx-size 1023              | --ctx-size 1023              | {}                    | the set-up took part |
      | flag --ctx-size 1025              | --ctx-size 1025              | {}                    | the set-up took part |
      | flag --ctx-size 4096              | --ctx-size 4096              | {}                    | the set-up took part |
      | flag --batch-size 1               | --batch-size 1               | {}                    | the set-up took part |
      | flag --batch-size 2               | --batch-size 2               | {}                    | the set-up took part |
      | flag --batch-size 33              | --batch-size 33              | {}                    | the set-up took part |
      | flag --batch-size 299             | --batch-size 299             | {}                    | the set-up took part |
      | flag --batch-size 300             | --batch-size 300             | {}                    | the set-up took part |
      | flag --ubatch-size 1              | --ubatch-size 1              | {}                    | the set-up took part |
      | flag --ubatch-size 2              | --ubatch-size 2              | {}                    | the set-up took part |
      | flag --ubatch-size 7              | --ubatch-size 7              | {}                    | the set-up took part |
      | flag --ubatch-size 256            | --ubatch-size 256            | {}                    | the set-up took part |
      | flag --ubatch-size 299            | --ubatch-size 299            | {}                    | the set-up took part |
      | flag --ubatch-size 300            | --ubatch-size 300            | {}                    | the set-up took part |
      | flag --flash-attn on              | --flash-attn on              | {}                    | the set-up took part |
      | flag --flash-attn auto            | --flash-attn auto            | {}                    | the set-up took part |
      | logprobs 1                        |                              | {"logprobs": 1}       | the set-up took part |
      | top_logprobs 1                    |                              | {"top_logprobs": 1}   | the set-up took part |
      | logprobs 512                      |                              | {"logprobs": 512}     | the set-up took part |
      | top_logprobs 512                  |                              | {"top_logprobs": 512} | the set-up took part |
      | flag -cram 1                      | -cram 1                      | {}                    | the set-up took part |
      | flag -cram minus 1                | -cram -1                     | {}                    | the set-up took part |
      | flag --load-mode mmap             | --load-mode mmap             | {}                    | the set-up took part |
      | flag --slot-prompt-similarity 0.9 | --slot-prompt-similarity 0.9 | {}                    | the set-up took part |
      | flag --slot-prompt-similarity 1   | --slot-prompt-similarity 1   | {}                    | the set-up took part |
      | flag --sse-ping-interval 1        | --sse-ping-interval 1        | {"stream": true}      | the set-up took part |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold
    Given the generated model "small"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-300"
    And a prompt of the tokens "1-260 1001-1010"
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case                                              | flags                                                                       | fields | usual name                                                                  | effect                                                                                              |
      | flag -ctk q8_0                                    | -ctk q8_0                                                                   | {}     | -ctk q8_0                                                                   | every reply is whole                                                                                |
      | flag --cache-type-k q8_0                          | --cache-type-k q8_0                                                         | {}     | -ctk q8_0                                                                   | every reply is whole                                                                                |
      | flag -ctk q4_0                                    | -ctk q4_0                                                                   | {}     | -ctk q4_0                                                                   | every reply is whole                                                                                |
      | flag -ctk f32                                     | -ctk f32                                                                    | {}     | -ctk f32                                                                    | every reply is whole                                                                                |
      | flag -ctk f16                                     | -ctk f16                                                                    | {}     | -ctk f16                                                                    | every reply is whole                                                                                |
      | flag -ctk bf16                                    | -ctk bf16                                                                   | {}     | -ctk bf16                                                                   | every reply is whole                                                                                |
      | flag -ctk q4_1                                    | -ctk q4_1                                                                   | {}     | -ctk q4_1                                                                   | every reply is whole                                                                                |
      | flag -ctk iq4_nl                                  | -ctk iq4_nl                                                                 | {}     | -ctk iq4_nl                                                                 | every reply is whole                                                                                |
      | flag -ctk q5_0                                    | -ctk q5_0                                                                   | {}     | -ctk q5_0                                                                   | every reply is whole                                                                                |
      | flag -ctk q5_1                                    | -ctk q5_1                                                                   | {}     | -ctk q5_1                                                                   | every reply is whole                                                                                |
      | flag -ctv q8_0                                    | -fa on -ctv q8_0                                                            | {}     | -fa on -ctv q8_0                                                            | every reply is whole                                                                                |
      | flag --cache-type-v q8_0                          | -fa on --cache-type-v q8_0                                                  | {}     | -fa on -ctv q8_0                                                            | every reply is whole                                                                                |
      | flag -ctv q4_0                                    | -fa on -ctv q4_0                                                            | {}     | -fa on -ctv q4_0                                                            | every reply is whole                                                                                |
      | flag -ctv f32                                     | -fa on -ctv f32                                                             | {}     | -fa on -ctv f32                                                             | every reply is whole                                                                                |
      | flag -ctv f16                                     | -fa on -ctv f16                                                             | {}     | -fa on -ctv f16                                                             | every reply is whole                                                                                |
      | flag -ctv bf16                                    | -fa on -ctv bf16                                                            | {}     | -fa on -ctv bf16                                                            | every reply is whole                                                                                |
      | flag -ctv q4_1                                    | -fa on -ctv q4_1                                                            | {}     | -fa on -ctv q4_1                                                            | every reply is whole                                                                                |
      | flag -ctv iq4_nl                                  | -fa on -ctv iq4_nl                                                          | {}     | -fa on -ctv iq4_nl                                                          | every reply is whole                                                                                |
      | flag -ctv q5_0                                    | -fa on -ctv q5_0                                                            | {}     | -fa on -ctv q5_0                                                            | every reply is whole                                                                                |
      | flag -ctv q5_1                                    | -fa on -ctv q5_1                                                            | {}     | -fa on -ctv q5_1                                                            | every reply is whole                                                                                |
      | flag --override-kv llama.rope.freq_base=float:500 | --override-kv llama.rope.freq_base=float:500                                | {}     | --override-kv llama.rope.freq_base=float:500                                | the answer must change with only the flags ""                                                       |
      | flag --rope-freq-base 500                         | --rope-freq-base 500                                                        | {}     | --rope-freq-base 500                                                        | the answer must change with only the flags ""                                                       |
      | flag --rope-freq-scale 0.5                        | --rope-freq-scale 0.5                                                       | {}     | --rope-freq-scale 0.5                                                       | the answer must change with only the flags ""                                                       |
      | flag --rope-scale 2                               | --rope-scale 2                                                              | {}     | --rope-scale 2                                                              | the answer must change with only the flags ""                                                       |
      | flag --rope-scaling yarn                          | --rope-scale 4 --rope-scaling yarn                                          | {}     | --rope-scale 4 --rope-scaling yarn                                          | the answer must change with only the flags "--rope-scale 4"                                         |
      | flag --rope-scaling none                          | --rope-scale 4 --rope-scaling none                                          | {}     | --rope-scale 4 --rope-scaling none                                          | every reply is whole                                                                                |
      | flag --rope-scaling linear                        | --rope-scale 4 --rope-scaling linear                                        | {}     | --rope-scale 4 --rope-scaling linear                                        | every reply is whole                                                                                |
      | flag --yarn-attn-factor 2                         | --rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0 --yarn-attn-factor 2 | {}     | --rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0 --yarn-attn-factor 2 | the answer must change with only the flags "--rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0" |
      | flag --yarn-attn-factor 1                         | --rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0 --yarn-attn-factor 1 | {}     | --rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0 --yarn-attn-factor 1 | every reply is whole                                                                                |
      | flag --yarn-beta-fast 4                           | --rope-scaling yarn --rope-scale 4 --yarn-beta-fast 4                       | {}     | --rope-scaling yarn --rope-scale 4 --yarn-beta-fast 4                       | the answer must change with only the flags "--rope-scaling yarn --rope-scale 4"                     |
      | flag --yarn-beta-slow 16                          | --rope-scaling yarn --rope-scale 4 --yarn-beta-slow 16                      | {}     | --rope-scaling yarn --rope-scale 4 --yarn-beta-slow 16                      | the answer must change with only the flags "--rope-scaling yarn --rope-scale 4"                     |
      | flag --yarn-ext-factor 0                          | --rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0                      | {}     | --rope-scaling yarn --rope-scale 4 --yarn-ext-factor 0                      | the answer must change with only the flags "--rope-scaling yarn --rope-scale 4"                     |
      | flag --yarn-orig-ctx 64                           | --rope-scaling yarn --rope-scale 4 --yarn-orig-ctx 64                       | {}     | --rope-scaling yarn --rope-scale 4 --yarn-orig-ctx 64                       | the answer must change with only the flags "--rope-scaling yarn --rope-scale 4"                     |

    @exhaustive
    Examples:
      | case                       | flags                        | fields | usual name         | effect               |
      | flag --cache-type-k q4_0   | --cache-type-k q4_0          | {}     | -ctk q4_0          | every reply is whole |
      | flag --cache-type-k f32    | --cache-type-k f32           | {}     | -ctk f32           | every reply is whole |
      | flag --cache-type-k f16    | --cache-type-k f16           | {}     | -ctk f16           | every reply is whole |
      | flag --cache-type-k bf16   | --cache-type-k bf16          | {}     | -ctk bf16          | every reply is whole |
      | flag --cache-type-k q4_1   | --cache-type-k q4_1          | {}     | -ctk q4_1          | every reply is whole |
      | flag --cache-type-k iq4_nl | --cache-type-k iq4_nl        | {}     | -ctk iq4_nl        | every reply is whole |
      | flag --cache-type-k q5_0   | --cache-type-k q5_0          | {}     | -ctk q5_0          | every reply is whole |
      | flag --cache-type-k q5_1   | --cache-type-k q5_1          | {}     | -ctk q5_1          | every reply is whole |
      | flag --cache-type-v q4_0   | -fa on --cache-type-v q4_0   | {}     | -fa on -ctv q4_0   | every reply is whole |
      | flag --cache-type-v f32    | -fa on --cache-type-v f32    | {}     | -fa on -ctv f32    | every reply is whole |
      | flag --cache-type-v f16    | -fa on --cache-type-v f16    | {}     | -fa on -ctv f16    | every reply is whole |
      | flag --cache-type-v bf16   | -fa on --cache-type-v bf16   | {}     | -fa on -ctv bf16   | every reply is whole |
      | flag --cache-type-v q4_1   | -fa on --cache-type-v q4_1   | {}     | -fa on -ctv q4_1   | every reply is whole |
      | flag --cache-type-v iq4_nl | -fa on --cache-type-v iq4_nl | {}     | -fa on -ctv iq4_nl | every reply is whole |
      | flag --cache-type-v q5_0   | -fa on --cache-type-v q5_0   | {}     | -fa on -ctv q5_0   | every reply is whole |
      | flag --cache-type-v q5_1   | -fa on --cache-type-v q5_1   | {}     | -fa on -ctv q5_1   | every reply is whole |

  Scenario Outline: A shaping field has its effect by every route, and none on the next request
    Given the generated model "small"
    And the server flags "<flags>"
    And 2 slots
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And it has <fields>
    And a request to "/v1/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And its messages are rendered as a prompt
    And it has <fields>
    And a request to "/completion" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And its messages are rendered as a prompt
    And it has {"stream": true}
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                                     | flags                | fields                                                                                                   | effect                                                   |
      | seed 7                                   |                      | {"seed": 7}                                                                                              | the answer must change with {"seed": 42}                 |
      | seed 0                                   |                      | {"seed": 0}                                                                                              | every reply is whole                                     |
      | seed 1                                   |                      | {"seed": 1}                                                                                              | every reply is whole                                     |
      | seed 2147483647                          |                      | {"seed": 2147483647}                                                                                     | every reply is whole                                     |
      | seed 2147483648                          |                      | {"seed": 2147483648}                                                                                     | every reply is whole                                     |
      | seed 4294967294                          |                      | {"seed": 4294967294}                                                                                     | every reply is whole                                     |
      | temperature 1.5                          |                      | {"temperature": 1.5}                                                                                     | the answer must change with {"temperature": null}        |
      | temperature 0                            |                      | {"temperature": 0}                                                                                       | every reply is whole                                     |
      | temperature 0.0001                       |                      | {"temperature": 0.0001}                                                                                  | every reply is whole                                     |
      | temperature 1                            |                      | {"temperature": 1}                                                                                       | every reply is whole                                     |
      | temperature 100                          |                      | {"temperature": 100}                                                                                     | every reply is whole                                     |
      | n_predict 1                              |                      | {"n_predict": 1}                                                                                         | every answer has 1 tokens                                |
      | max_completion_tokens 1                  |                      | {"max_completion_tokens": 1}                                                                             | every answer has 1 tokens                                |
      | max_tokens 1                             |                      | {"max_tokens": 1}                                                                                        | every answer has 1 tokens                                |
      | n_predict 2                              |                      | {"n_predict": 2}                                                                                         | every reply is whole                                     |
      | n_predict 33                             |                      | {"n_predict": 33}                                                                                        | every reply is whole                                     |
      | top_k 2                                  |                      | {"top_k": 2}                                                                                             | the answer must change with {"top_k": null}              |
      | top_k 10                                 |                      | {"top_k": 10}                                                                                            | the answer must change with {"top_k": null}              |
      | top_k 0                                  |                      | {"top_k": 0}                                                                                             | every reply is whole                                     |
      | top_k 1                                  |                      | {"top_k": 1}                                                                                             | every reply is whole                                     |
      | top_k 128                                |                      | {"top_k": 128}                                                                                           | every reply is whole                                     |
      | top_k 129                                |                      | {"top_k": 129}                                                                                           | every reply is whole                                     |
      | top_k 511                                |                      | {"top_k": 511}                                                                                           | every reply is whole                                     |
      | top_k 512                                |                      | {"top_k": 512}                                                                                           | every reply is whole                                     |
      | top_k 513                                |                      | {"top_k": 513}                                                                                           | every reply is whole                                     |
      | top_p 0.5                                |                      | {"top_p": 0.5}                                                                                           | the answer must change with {"top_p": null}              |
      | top_p 0                                  |                      | {"top_p": 0}                                                                                             | every reply is whole                                     |
      | top_p 0.999                              |                      | {"top_p": 0.999}                                                                                         | every reply is whole                                     |
      | top_p 1                                  |                      | {"top_p": 1}                                                                                             | every reply is whole                                     |
      | min_p 0.4                                |                      | {"min_p": 0.4}                                                                                           | the answer must change with {"min_p": null}              |
      | min_p 0                                  |                      | {"min_p": 0}                                                                                             | every reply is whole                                     |
      | min_p 0.01                               |                      | {"min_p": 0.01}                                                                                          | every reply is whole                                     |
      | min_p 1                                  |                      | {"min_p": 1}                                                                                             | every reply is whole                                     |
      | typical_p 0.4                            |                      | {"typical_p": 0.4}                                                                                       | the answer must change with {"typical_p": null}          |
      | typical_p 0                              |                      | {"typical_p": 0}                                                                                         | every reply is whole                                     |
      | typical_p 0.999                          |                      | {"typical_p": 0.999}                                                                                     | every reply is whole                                     |
      | min_keep 8                               |                      | {"min_p": 0.4, "min_keep": 8}                                                                            | the answer must change with {"min_keep": null}           |
      | min_keep 1                               |                      | {"min_p": 0.4, "min_keep": 1}                                                                            | every reply is whole                                     |
      | min_keep 40                              |                      | {"min_p": 0.4, "min_keep": 40}                                                                           | every reply is whole                                     |
      | min_keep 513                             |                      | {"min_p": 0.4, "min_keep": 513}                                                                          | every reply is whole                                     |
      | repeat_penalty 0.6                       |                      | {"temperature": 0, "repeat_penalty": 0.6}                                                                | the answer must change with {"repeat_penalty": null}     |
      | repeat_penalty 1.1                       |                      | {"temperature": 0, "repeat_penalty": 1.1}                                                                | every reply is whole                                     |
      | repeat_penalty 1.5                       |                      | {"temperature": 0, "repeat_penalty": 1.5}                                                                | every reply is whole                                     |
      | repeat_penalty 100                       |                      | {"temperature": 0, "repeat_penalty": 100}                                                                | every reply is whole                                     |
      | repeat_last_n 1                          |                      | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 1}                                            | the answer must change with {"repeat_last_n": null}      |
      | repeat_last_n 0                          |                      | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 0}                                            | every reply is whole                                     |
      | repeat_last_n 4                          |                      | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 4}                                            | every reply is whole                                     |
      | repeat_last_n 65                         |                      | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 65}                                           | every reply is whole                                     |
      | repeat_last_n 4096                       |                      | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 4096}                                         | every reply is whole                                     |
      | presence_penalty minus 2                 |                      | {"temperature": 0, "presence_penalty": -2}                                                               | the answer must change with {"presence_penalty": null}   |
      | presence_penalty 0.5                     |                      | {"temperature": 0, "presence_penalty": 0.5}                                                              | every reply is whole                                     |
      | presence_penalty 2                       |                      | {"temperature": 0, "presence_penalty": 2}                                                                | every reply is whole                                     |
      | frequency_penalty minus 1                |                      | {"temperature": 0, "frequency_penalty": -1}                                                              | the answer must change with {"frequency_penalty": null}  |
      | frequency_penalty 0.5                    |                      | {"temperature": 0, "frequency_penalty": 0.5}                                                             | every reply is whole                                     |
      | frequency_penalty 2                      |                      | {"temperature": 0, "frequency_penalty": 2}                                                               | every reply is whole                                     |
      | dry_multiplier 5                         |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5}                                       | the answer must change with {"dry_multiplier": null}     |
      | dry_multiplier 0.8                       |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 0.8}                                     | every reply is whole                                     |
      | dry_multiplier 1000                      |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 1000}                                    | every reply is whole                                     |
      | dry_allowed_length 1                     |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": 1}              | the answer must change with {"dry_allowed_length": null} |
      | dry_allowed_length 0                     |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": 0}              | every reply is whole                                     |
      | dry_allowed_length 64                    |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": 64}             | every reply is whole                                     |
      | dry_base 1.05                            |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": 1.05}                     | the answer must change with {"dry_base": null}           |
      | dry_base 1                               |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": 1}                        | every reply is whole                                     |
      | dry_base 1000                            |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": 1000}                     | every reply is whole                                     |
      | dry_penalty_last_n 3                     |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": 3}              | the answer must change with {"dry_penalty_last_n": null} |
      | dry_penalty_last_n 0                     |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": 0}              | every reply is whole                                     |
      | dry_penalty_last_n 1                     |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": 1}              | every reply is whole                                     |
      | dry_penalty_last_n 4096                  |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": 4096}           | every reply is whole                                     |
      | xtc_probability 0.9                      |                      | {"xtc_probability": 0.9}                                                                                 | the answer must change with {"xtc_probability": null}    |
      | xtc_probability 1                        |                      | {"xtc_probability": 1}                                                                                   | every reply is whole                                     |
      | xtc_threshold 0.03                       |                      | {"xtc_probability": 0.9, "xtc_threshold": 0.03}                                                          | the answer must change with {"xtc_threshold": null}      |
      | xtc_threshold 0                          |                      | {"xtc_probability": 0.9, "xtc_threshold": 0}                                                             | every reply is whole                                     |
      | xtc_threshold 0.5                        |                      | {"xtc_probability": 0.9, "xtc_threshold": 0.5}                                                           | every reply is whole                                     |
      | dynatemp_range 0.7                       |                      | {"dynatemp_range": 0.7}                                                                                  | the answer must change with {"dynatemp_range": null}     |
      | dynatemp_range 0.8                       |                      | {"dynatemp_range": 0.8}                                                                                  | every reply is whole                                     |
      | dynatemp_range 2                         |                      | {"dynatemp_range": 2}                                                                                    | every reply is whole                                     |
      | mirostat 2                               |                      | {"mirostat": 2}                                                                                          | the answer must change with {"mirostat": null}           |
      | mirostat 1                               |                      | {"mirostat": 1}                                                                                          | the answer must change with {"mirostat": null}           |
      | mirostat_tau 2                           |                      | {"mirostat": 2, "mirostat_tau": 2}                                                                       | the answer must change with {"mirostat_tau": null}       |
      | mirostat_tau 0                           |                      | {"mirostat": 2, "mirostat_tau": 0}                                                                       | every reply is whole                                     |
      | mirostat_tau 100                         |                      | {"mirostat": 2, "mirostat_tau": 100}                                                                     | every reply is whole                                     |
      | samplers ["temperature"]                 |                      | {"samplers": ["temperature"]}                                                                            | the answer must change with {"samplers": null}           |
      | samplers ["temperature","top_k"]         |                      | {"samplers": ["temperature", "top_k"]}                                                                   | every reply is whole                                     |
      | samplers ["top_k","top_k","temperature"] |                      | {"samplers": ["top_k", "top_k", "temperature"]}                                                          | every reply is whole                                     |
      | logit_bias [[300,12]]                    |                      | {"temperature": 0, "logit_bias": [[300, 12]]}                                                            | the answer must change with {"logit_bias": null}         |
      | logit_bias [[511,100]]                   |                      | {"temperature": 0, "logit_bias": [[511, 100]]}                                                           | every reply is whole                                     |
      | logit_bias [[300,12],[301,12]]           |                      | {"temperature": 0, "logit_bias": [[300, 12], [301, 12]]}                                                 | every reply is whole                                     |
      | logit_bias [[300,0]]                     |                      | {"temperature": 0, "logit_bias": [[300, 0]]}                                                             | every reply is whole                                     |
      | grammar root ::= [a-z]+                  |                      | {"temperature": 0, "grammar": "root ::= [a-z]+"}                                                         | the answer must change with {"grammar": null}            |
      | grammar root ::= "yes" \| "no"           |                      | {"temperature": 0, "grammar": "root ::= \"yes\" \| \"no\""}                                              | every reply is whole                                     |
      | grammar root ::= ("ba" \| "de"){2,3} "." |                      | {"temperature": 0, "grammar": "root ::= (\"ba\" \| \"de\"){2,3} \".\""}                                  | every reply is whole                                     |
      | stop ["o"]                               |                      | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": ["o"]}                                 | the answer must change with {"stop": null}               |
      | stop ["never said"]                      |                      | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": ["never said"]}                        | every reply is whole                                     |
      | stop ["o","u"]                           |                      | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": ["o", "u"]}                            | every reply is whole                                     |
      | adaptive_decay 0                         | --adaptive-decay 0.9 | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": 0}                      | the answer must change with {"adaptive_decay": null}     |
      | adaptive_decay 0.1                       | --adaptive-decay 0.9 | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": 0.1}                    | every reply is whole                                     |
      | adaptive_decay 0.99                      | --adaptive-decay 0.9 | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": 0.99}                   | every reply is whole                                     |
      | adaptive_target 0.15                     | --adaptive-target -1 | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15}                                           | the answer must change with {"adaptive_target": null}    |
      | adaptive_target 0                        | --adaptive-target -1 | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0}                                              | every reply is whole                                     |
      | adaptive_target 1                        | --adaptive-target -1 | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 1}                                              | every reply is whole                                     |
      | dry_sequence_breakers ["le"]             |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_sequence_breakers": ["le"]}      | every reply is whole                                     |
      | dry_sequence_breakers ["le","o"]         |                      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_sequence_breakers": ["le", "o"]} | every reply is whole                                     |
      | dynatemp_exponent 8                      |                      | {"dynatemp_range": 0.7, "dynatemp_exponent": 8}                                                          | the answer must change with {"dynatemp_exponent": null}  |
      | dynatemp_exponent 0                      |                      | {"dynatemp_range": 0.7, "dynatemp_exponent": 0}                                                          | every reply is whole                                     |
      | mirostat_eta 2                           |                      | {"mirostat": 2, "mirostat_tau": 2, "mirostat_eta": 2}                                                    | the answer must change with {"mirostat_eta": null}       |
      | mirostat_eta 0                           |                      | {"mirostat": 2, "mirostat_tau": 2, "mirostat_eta": 0}                                                    | every reply is whole                                     |
      | top_n_sigma 0.02                         |                      | {"top_n_sigma": 0.02}                                                                                    | the answer must change with {"top_n_sigma": null}        |
      | top_n_sigma 0                            |                      | {"top_n_sigma": 0}                                                                                       | every reply is whole                                     |
      | top_n_sigma 10                           |                      | {"top_n_sigma": 10}                                                                                      | every reply is whole                                     |
      | n_indent 1                               |                      | {"n_indent": 1}                                                                                          | every reply is whole                                     |
      | n_indent 4                               |                      | {"n_indent": 4}                                                                                          | every reply is whole                                     |

    @exhaustive
    Examples:
      | case                     | flags | fields                        | effect               |
      | max_completion_tokens 2  |       | {"max_completion_tokens": 2}  | every reply is whole |
      | max_tokens 2             |       | {"max_tokens": 2}             | every reply is whole |
      | max_completion_tokens 33 |       | {"max_completion_tokens": 33} | every reply is whole |
      | max_tokens 33            |       | {"max_tokens": 33}            | every reply is whole |

  Scenario Outline: A count of choices has its effect by every route, and none on the next request
    Given the generated model "small"
    And the server flags "<flags>"
    And 2 slots
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And it has <fields>
    And a request to "/v1/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And its messages are rendered as a prompt
    And it has <fields>
    And a request to "/completion" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And its messages are rendered as a prompt
    And it has {"stream": true}
    And it has <fields>
    And the server supports it
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case     | flags | fields        | effect                               |
      | n_cmpl 2 |       | {"n_cmpl": 2} | the predictions are not all the same |
      | n 2      |       | {"n": 2}      | the predictions are not all the same |

  Scenario Outline: Two ways to say one thing give one answer
    Given the generated model "small"
    And the server flags "<flags>"
    And a request to "/completion" with {"prompt": "This is a very long story about AI. It"}
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>

    Examples:
      | case                                  | flags                       | fields                                                                                            | reference                                  |
      | flag -s 7                             | -s 7                        | {"seed": null}                                                                                    | {"seed": 7}                                |
      | flag --seed 7                         | --seed 7                    | {"seed": null}                                                                                    | {"seed": 7}                                |
      | flag --temp 1.5                       | --temp 1.5                  | {"temperature": null}                                                                             | {"temperature": 1.5}                       |
      | flag --temperature 1.5                | --temperature 1.5           | {"temperature": null}                                                                             | {"temperature": 1.5}                       |
      | flag -n 1                             | -n 1                        | {"n_predict": null}                                                                               | {"n_predict": 1}                           |
      | flag --predict 1                      | --predict 1                 | {"n_predict": null}                                                                               | {"n_predict": 1}                           |
      | flag --n-predict 1                    | --n-predict 1               | {"n_predict": null}                                                                               | {"n_predict": 1}                           |
      | flag --top-k 2                        | --top-k 2                   | {"top_k": null}                                                                                   | {"top_k": 2}                               |
      | flag --top-p 0.5                      | --top-p 0.5                 | {"top_p": null}                                                                                   | {"top_p": 0.5}                             |
      | flag --min-p 0.4                      | --min-p 0.4                 | {"min_p": null}                                                                                   | {"min_p": 0.4}                             |
      | flag --typical 0.4                    | --typical 0.4               | {"typical_p": null}                                                                               | {"typical_p": 0.4}                         |
      | flag --typical-p 0.4                  | --typical-p 0.4             | {"typical_p": null}                                                                               | {"typical_p": 0.4}                         |
      | flag --repeat-penalty 0.6             | --repeat-penalty 0.6        | {"temperature": 0, "repeat_penalty": null}                                                        | {"repeat_penalty": 0.6}                    |
      | flag --repeat-last-n 1                | --repeat-last-n 1           | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": null}                                  | {"repeat_last_n": 1}                       |
      | flag --presence-penalty minus 2       | --presence-penalty -2       | {"temperature": 0, "presence_penalty": null}                                                      | {"presence_penalty": -2}                   |
      | flag --frequency-penalty minus 1      | --frequency-penalty -1      | {"temperature": 0, "frequency_penalty": null}                                                     | {"frequency_penalty": -1}                  |
      | flag --dry-multiplier 5               | --dry-multiplier 5          | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": null}                             | {"dry_multiplier": 5}                      |
      | flag --dry-allowed-length 1           | --dry-allowed-length 1      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": null}    | {"dry_allowed_length": 1}                  |
      | flag --dry-base 1.05                  | --dry-base 1.05             | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": null}              | {"dry_base": 1.05}                         |
      | flag --dry-penalty-last-n 3           | --dry-penalty-last-n 3      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": null}    | {"dry_penalty_last_n": 3}                  |
      | flag --xtc-probability 0.9            | --xtc-probability 0.9       | {"xtc_probability": null}                                                                         | {"xtc_probability": 0.9}                   |
      | flag --xtc-threshold 0.03             | --xtc-threshold 0.03        | {"xtc_probability": 0.9, "xtc_threshold": null}                                                   | {"xtc_threshold": 0.03}                    |
      | flag --dynatemp-range 0.7             | --dynatemp-range 0.7        | {"dynatemp_range": null}                                                                          | {"dynatemp_range": 0.7}                    |
      | flag --mirostat 2                     | --mirostat 2                | {"mirostat": null}                                                                                | {"mirostat": 2}                            |
      | flag --mirostat-ent 2                 | --mirostat-ent 2            | {"mirostat": 2, "mirostat_tau": null}                                                             | {"mirostat_tau": 2}                        |
      | flag --samplers ["temperature"]       | --samplers temperature      | {"samplers": null}                                                                                | {"samplers": ["temperature"]}              |
      | flag --logit-bias [[300,12]]          | --logit-bias 300+12         | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[300, 12]]}                |
      | flag -l [[300,12]]                    | -l 300+12                   | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[300, 12]]}                |
      | flag --grammar root ::= [a-z]+        | --grammar 'root ::= [a-z]+' | {"temperature": 0, "grammar": null}                                                               | {"grammar": "root ::= [a-z]+"}             |
      | flag -r ["o"]                         | -r o                        | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": null}                           | {"stop": ["o"]}                            |
      | flag --reverse-prompt ["o"]           | --reverse-prompt o          | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": null}                           | {"stop": ["o"]}                            |
      | flag --adaptive-decay 0               | --adaptive-decay 0          | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": null}            | {"adaptive_decay": 0}                      |
      | flag --adaptive-target 0.15           | --adaptive-target 0.15      | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": null}                                    | {"adaptive_target": 0.15}                  |
      | flag --dry-sequence-breaker ["le"]    | --dry-sequence-breaker le   | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_sequence_breakers": null} | {"dry_sequence_breakers": ["le"]}          |
      | flag --dynatemp-exp 8                 | --dynatemp-exp 8            | {"dynatemp_range": 0.7, "dynatemp_exponent": null}                                                | {"dynatemp_exponent": 8}                   |
      | flag --mirostat-lr 2                  | --mirostat-lr 2             | {"mirostat": 2, "mirostat_tau": 2, "mirostat_eta": null}                                          | {"mirostat_eta": 2}                        |
      | flag --top-nsigma 0.02                | --top-nsigma 0.02           | {"top_n_sigma": null}                                                                             | {"top_n_sigma": 0.02}                      |
      | flag --top-n-sigma 0.02               | --top-n-sigma 0.02          | {"top_n_sigma": null}                                                                             | {"top_n_sigma": 0.02}                      |
      | temperature at its default            | --temp 1.5                  | {"temperature": 0.8}                                                                              | {"temperature": null}                      |
      | temperature minus 1 means the same    |                             | {"temperature": -1}                                                                               | {"temperature": 0}                         |
      | n_cmpl at its default                 |                             | {"n_cmpl": 1}                                                                                     | {"n_cmpl": null}                           |
      | top_k at its default                  | --top-k 2                   | {"top_k": 40}                                                                                     | {"top_k": null}                            |
      | top_k 1 means the same                |                             | {"top_k": 1}                                                                                      | {"top_k": null, "temperature": 0}          |
      | top_k 0 means the same                |                             | {"top_k": 0}                                                                                      | {"top_k": 512}                             |
      | top_p at its default                  | --top-p 0.5                 | {"top_p": 0.95}                                                                                   | {"top_p": null}                            |
      | top_p 0 means the same                |                             | {"top_p": 0}                                                                                      | {"top_p": null, "temperature": 0}          |
      | min_p at its default                  | --min-p 0.4                 | {"min_p": 0.05}                                                                                   | {"min_p": null}                            |
      | min_p 1 means the same                |                             | {"min_p": 1}                                                                                      | {"min_p": null, "temperature": 0}          |
      | typical_p at its default              | --typical 0.4               | {"typical_p": 1}                                                                                  | {"typical_p": null}                        |
      | min_keep at its default               |                             | {"min_p": 0.4, "min_keep": 0}                                                                     | {"min_keep": null}                         |
      | min_keep 40 means the same            |                             | {"min_p": 0.4, "min_keep": 40}                                                                    | {"min_keep": null, "min_p": 0, "top_p": 1} |
      | repeat_penalty at its default         | --repeat-penalty 0.6        | {"temperature": 0, "repeat_penalty": 1}                                                           | {"repeat_penalty": null}                   |
      | repeat_last_n at its default          | --repeat-last-n 1           | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 64}                                    | {"repeat_last_n": null}                    |
      | repeat_last_n 0 means the same        |                             | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": 0}                                     | {"repeat_penalty": 1}                      |
      | presence_penalty at its default       | --presence-penalty -2       | {"temperature": 0, "presence_penalty": 0}                                                         | {"presence_penalty": null}                 |
      | frequency_penalty at its default      | --frequency-penalty -1      | {"temperature": 0, "frequency_penalty": 0}                                                        | {"frequency_penalty": null}                |
      | dry_multiplier at its default         | --dry-multiplier 5          | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 0}                                | {"dry_multiplier": null}                   |
      | dry_allowed_length at its default     | --dry-allowed-length 1      | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": 2}       | {"dry_allowed_length": null}               |
      | dry_base at its default               | --dry-base 1.05             | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": 1.75}              | {"dry_base": null}                         |
      | dry_penalty_last_n 0 means the same   |                             | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": 0}       | {"dry_multiplier": 0}                      |
      | xtc_probability at its default        | --xtc-probability 0.9       | {"xtc_probability": 0}                                                                            | {"xtc_probability": null}                  |
      | xtc_threshold at its default          | --xtc-threshold 0.03        | {"xtc_probability": 0.9, "xtc_threshold": 0.1}                                                    | {"xtc_threshold": null}                    |
      | xtc_threshold 0.51 means the same     |                             | {"xtc_probability": 0.9, "xtc_threshold": 0.51}                                                   | {"xtc_probability": 0}                     |
      | dynatemp_range at its default         | --dynatemp-range 0.7        | {"dynatemp_range": 0}                                                                             | {"dynatemp_range": null}                   |
      | mirostat at its default               | --mirostat 2                | {"mirostat": 0}                                                                                   | {"mirostat": null}                         |
      | mirostat_tau at its default           | --mirostat-ent 2            | {"mirostat": 2, "mirostat_tau": 5}                                                                | {"mirostat_tau": null}                     |
      | samplers kt means the same            |                             | {"samplers": "kt"}                                                                                | {"samplers": ["top_k", "temperature"]}     |
      | logit_bias at its default             |                             | {"temperature": 0, "logit_bias": []}                                                              | {"logit_bias": null}                       |
      | logit_bias {"300":100} means the same |                             | {"temperature": 0, "logit_bias": {"300": 100}}                                                    | {"logit_bias": [[300, 100]]}               |
      | grammar at its default                |                             | {"temperature": 0, "grammar": ""}                                                                 | {"grammar": null}                          |
      | stop at its default                   |                             | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": []}                             | {"stop": null}                             |
      | adaptive_decay at its default         | --adaptive-decay 0          | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": 0.9}             | {"adaptive_decay": null}                   |
      | adaptive_target at its default        | --adaptive-target 0.15      | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": -1}                                      | {"adaptive_target": null}                  |
      | dynatemp_exponent at its default      | --dynatemp-exp 8            | {"dynatemp_range": 0.7, "dynatemp_exponent": 1}                                                   | {"dynatemp_exponent": null}                |
      | mirostat_eta at its default           | --mirostat-lr 2             | {"mirostat": 2, "mirostat_tau": 2, "mirostat_eta": 0.1}                                           | {"mirostat_eta": null}                     |
      | top_n_sigma at its default            | --top-nsigma 0.02           | {"top_n_sigma": -1}                                                                               | {"top_n_sigma": null}                      |
      | top_n_sigma 0.0001 means the same     |                             | {"top_n_sigma": 0.0001}                                                                           | {"top_n_sigma": null, "temperature": 0}    |
      | n_indent at its default               |                             | {"n_indent": 0}                                                                                   | {"n_indent": null}                         |

    @exhaustive
    Examples:
      | case                                            | flags                                              | fields                                                                                            | reference                                             |
      | flag -s 0                                       | -s 0                                               | {"seed": null}                                                                                    | {"seed": 0}                                           |
      | flag --seed 0                                   | --seed 0                                           | {"seed": null}                                                                                    | {"seed": 0}                                           |
      | flag -s 1                                       | -s 1                                               | {"seed": null}                                                                                    | {"seed": 1}                                           |
      | flag --seed 1                                   | --seed 1                                           | {"seed": null}                                                                                    | {"seed": 1}                                           |
      | flag -s 2147483647                              | -s 2147483647                                      | {"seed": null}                                                                                    | {"seed": 2147483647}                                  |
      | flag --seed 2147483647                          | --seed 2147483647                                  | {"seed": null}                                                                                    | {"seed": 2147483647}                                  |
      | flag -s 2147483648                              | -s 2147483648                                      | {"seed": null}                                                                                    | {"seed": 2147483648}                                  |
      | flag --seed 2147483648                          | --seed 2147483648                                  | {"seed": null}                                                                                    | {"seed": 2147483648}                                  |
      | flag -s 4294967294                              | -s 4294967294                                      | {"seed": null}                                                                                    | {"seed": 4294967294}                                  |
      | flag --seed 4294967294                          | --seed 4294967294                                  | {"seed": null}                                                                                    | {"seed": 4294967294}                                  |
      | flag --temp 0                                   | --temp 0                                           | {"temperature": null}                                                                             | {"temperature": 0}                                    |
      | flag --temperature 0                            | --temperature 0                                    | {"temperature": null}                                                                             | {"temperature": 0}                                    |
      | flag --temp 0.0001                              | --temp 0.0001                                      | {"temperature": null}                                                                             | {"temperature": 0.0001}                               |
      | flag --temperature 0.0001                       | --temperature 0.0001                               | {"temperature": null}                                                                             | {"temperature": 0.0001}                               |
      | flag --temp 1                                   | --temp 1                                           | {"temperature": null}                                                                             | {"temperature": 1}                                    |
      | flag --temperature 1                            | --temperature 1                                    | {"temperature": null}                                                                             | {"temperature": 1}                                    |
      | flag --temp 100                                 | --temp 100                                         | {"temperature": null}                                                                             | {"temperature": 100}                                  |
      | flag --temperature 100                          | --temperature 100                                  | {"temperature": null}                                                                             | {"temperature": 100}                                  |
      | flag -n 2                                       | -n 2                                               | {"n_predict": null}                                                                               | {"n_predict": 2}                                      |
      | flag --predict 2                                | --predict 2                                        | {"n_predict": null}                                                                               | {"n_predict": 2}                                      |
      | flag --n-predict 2                              | --n-predict 2                                      | {"n_predict": null}                                                                               | {"n_predict": 2}                                      |
      | flag -n 33                                      | -n 33                                              | {"n_predict": null}                                                                               | {"n_predict": 33}                                     |
      | flag --predict 33                               | --predict 33                                       | {"n_predict": null}                                                                               | {"n_predict": 33}                                     |
      | flag --n-predict 33                             | --n-predict 33                                     | {"n_predict": null}                                                                               | {"n_predict": 33}                                     |
      | flag --top-k 10                                 | --top-k 10                                         | {"top_k": null}                                                                                   | {"top_k": 10}                                         |
      | flag --top-k 0                                  | --top-k 0                                          | {"top_k": null}                                                                                   | {"top_k": 0}                                          |
      | flag --top-k 1                                  | --top-k 1                                          | {"top_k": null}                                                                                   | {"top_k": 1}                                          |
      | flag --top-k 128                                | --top-k 128                                        | {"top_k": null}                                                                                   | {"top_k": 128}                                        |
      | flag --top-k 129                                | --top-k 129                                        | {"top_k": null}                                                                                   | {"top_k": 129}                                        |
      | flag --top-k 511                                | --top-k 511                                        | {"top_k": null}                                                                                   | {"top_k": 511}                                        |
      | flag --top-k 512                                | --top-k 512                                        | {"top_k": null}                                                                                   | {"top_k": 512}                                        |
      | flag --top-k 513                                | --top-k 513                                        | {"top_k": null}                                                                                   | {"top_k": 513}                                        |
      | flag --top-p 0                                  | --top-p 0                                          | {"top_p": null}                                                                                   | {"top_p": 0}                                          |
      | flag --top-p 0.999                              | --top-p 0.999                                      | {"top_p": null}                                                                                   | {"top_p": 0.999}                                      |
      | flag --top-p 1                                  | --top-p 1                                          | {"top_p": null}                                                                                   | {"top_p": 1}                                          |
      | flag --min-p 0                                  | --min-p 0                                          | {"min_p": null}                                                                                   | {"min_p": 0}                                          |
      | flag --min-p 0.01                               | --min-p 0.01                                       | {"min_p": null}                                                                                   | {"min_p": 0.01}                                       |
      | flag --min-p 1                                  | --min-p 1                                          | {"min_p": null}                                                                                   | {"min_p": 1}                                          |
      | flag --typical 0                                | --typical 0                                        | {"typical_p": null}                                                                               | {"typical_p": 0}                                      |
      | flag --typical-p 0                              | --typical-p 0                                      | {"typical_p": null}                                                                               | {"typical_p": 0}                                      |
      | flag --typical 0.999                            | --typical 0.999                                    | {"typical_p": null}                                                                               | {"typical_p": 0.999}                                  |
      | flag --typical-p 0.999                          | --typical-p 0.999                                  | {"typical_p": null}                                                                               | {"typical_p": 0.999}                                  |
      | flag --repeat-penalty 1.1                       | --repeat-penalty 1.1                               | {"temperature": 0, "repeat_penalty": null}                                                        | {"repeat_penalty": 1.1}                               |
      | flag --repeat-penalty 1.5                       | --repeat-penalty 1.5                               | {"temperature": 0, "repeat_penalty": null}                                                        | {"repeat_penalty": 1.5}                               |
      | flag --repeat-penalty 100                       | --repeat-penalty 100                               | {"temperature": 0, "repeat_penalty": null}                                                        | {"repeat_penalty": 100}                               |
      | flag --repeat-last-n 0                          | --repeat-last-n 0                                  | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": null}                                  | {"repeat_last_n": 0}                                  |
      | flag --repeat-last-n 4                          | --repeat-last-n 4                                  | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": null}                                  | {"repeat_last_n": 4}                                  |
      | flag --repeat-last-n 65                         | --repeat-last-n 65                                 | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": null}                                  | {"repeat_last_n": 65}                                 |
      | flag --repeat-last-n 4096                       | --repeat-last-n 4096                               | {"temperature": 0, "repeat_penalty": 0.6, "repeat_last_n": null}                                  | {"repeat_last_n": 4096}                               |
      | flag --presence-penalty 0.5                     | --presence-penalty 0.5                             | {"temperature": 0, "presence_penalty": null}                                                      | {"presence_penalty": 0.5}                             |
      | flag --presence-penalty 2                       | --presence-penalty 2                               | {"temperature": 0, "presence_penalty": null}                                                      | {"presence_penalty": 2}                               |
      | flag --frequency-penalty 0.5                    | --frequency-penalty 0.5                            | {"temperature": 0, "frequency_penalty": null}                                                     | {"frequency_penalty": 0.5}                            |
      | flag --frequency-penalty 2                      | --frequency-penalty 2                              | {"temperature": 0, "frequency_penalty": null}                                                     | {"frequency_penalty": 2}                              |
      | flag --dry-multiplier 0.8                       | --dry-multiplier 0.8                               | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": null}                             | {"dry_multiplier": 0.8}                               |
      | flag --dry-multiplier 1000                      | --dry-multiplier 1000                              | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": null}                             | {"dry_multiplier": 1000}                              |
      | flag --dry-allowed-length 0                     | --dry-allowed-length 0                             | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": null}    | {"dry_allowed_length": 0}                             |
      | flag --dry-allowed-length 64                    | --dry-allowed-length 64                            | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_allowed_length": null}    | {"dry_allowed_length": 64}                            |
      | flag --dry-base 1                               | --dry-base 1                                       | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": null}              | {"dry_base": 1}                                       |
      | flag --dry-base 1000                            | --dry-base 1000                                    | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_base": null}              | {"dry_base": 1000}                                    |
      | flag --dry-penalty-last-n 0                     | --dry-penalty-last-n 0                             | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": null}    | {"dry_penalty_last_n": 0}                             |
      | flag --dry-penalty-last-n 1                     | --dry-penalty-last-n 1                             | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": null}    | {"dry_penalty_last_n": 1}                             |
      | flag --dry-penalty-last-n 4096                  | --dry-penalty-last-n 4096                          | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_penalty_last_n": null}    | {"dry_penalty_last_n": 4096}                          |
      | flag --xtc-probability 1                        | --xtc-probability 1                                | {"xtc_probability": null}                                                                         | {"xtc_probability": 1}                                |
      | flag --xtc-threshold 0                          | --xtc-threshold 0                                  | {"xtc_probability": 0.9, "xtc_threshold": null}                                                   | {"xtc_threshold": 0}                                  |
      | flag --xtc-threshold 0.5                        | --xtc-threshold 0.5                                | {"xtc_probability": 0.9, "xtc_threshold": null}                                                   | {"xtc_threshold": 0.5}                                |
      | flag --dynatemp-range 0.8                       | --dynatemp-range 0.8                               | {"dynatemp_range": null}                                                                          | {"dynatemp_range": 0.8}                               |
      | flag --dynatemp-range 2                         | --dynatemp-range 2                                 | {"dynatemp_range": null}                                                                          | {"dynatemp_range": 2}                                 |
      | flag --mirostat 1                               | --mirostat 1                                       | {"mirostat": null}                                                                                | {"mirostat": 1}                                       |
      | flag --mirostat-ent 0                           | --mirostat-ent 0                                   | {"mirostat": 2, "mirostat_tau": null}                                                             | {"mirostat_tau": 0}                                   |
      | flag --mirostat-ent 100                         | --mirostat-ent 100                                 | {"mirostat": 2, "mirostat_tau": null}                                                             | {"mirostat_tau": 100}                                 |
      | flag --samplers ["temperature","top_k"]         | --samplers 'temperature;top_k'                     | {"samplers": null}                                                                                | {"samplers": ["temperature", "top_k"]}                |
      | flag --samplers ["top_k","top_k","temperature"] | --samplers 'top_k;top_k;temperature'               | {"samplers": null}                                                                                | {"samplers": ["top_k", "top_k", "temperature"]}       |
      | flag --logit-bias [[511,100]]                   | --logit-bias 511+100                               | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[511, 100]]}                          |
      | flag -l [[511,100]]                             | -l 511+100                                         | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[511, 100]]}                          |
      | flag --logit-bias [[300,12],[301,12]]           | --logit-bias 300+12 --logit-bias 301+12            | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[300, 12], [301, 12]]}                |
      | flag -l [[300,12],[301,12]]                     | -l 300+12 -l 301+12                                | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[300, 12], [301, 12]]}                |
      | flag --logit-bias [[300,0]]                     | --logit-bias 300+0                                 | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[300, 0]]}                            |
      | flag -l [[300,0]]                               | -l 300+0                                           | {"temperature": 0, "logit_bias": null}                                                            | {"logit_bias": [[300, 0]]}                            |
      | flag --grammar root ::= "yes" \| "no"           | --grammar 'root ::= \"yes\" \| \"no\"'             | {"temperature": 0, "grammar": null}                                                               | {"grammar": "root ::= \"yes\" \| \"no\""}             |
      | flag --grammar root ::= ("ba" \| "de"){2,3} "." | --grammar 'root ::= (\"ba\" \| \"de\"){2,3} \".\"' | {"temperature": 0, "grammar": null}                                                               | {"grammar": "root ::= (\"ba\" \| \"de\"){2,3} \".\""} |
      | flag -r ["never said"]                          | -r 'never said'                                    | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": null}                           | {"stop": ["never said"]}                              |
      | flag --reverse-prompt ["never said"]            | --reverse-prompt 'never said'                      | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": null}                           | {"stop": ["never said"]}                              |
      | flag -r ["o","u"]                               | -r o -r u                                          | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": null}                           | {"stop": ["o", "u"]}                                  |
      | flag --reverse-prompt ["o","u"]                 | --reverse-prompt o --reverse-prompt u              | {"temperature": 0, "grammar": "root ::= [a-n]{5} [o-p]+", "stop": null}                           | {"stop": ["o", "u"]}                                  |
      | flag --adaptive-decay 0.1                       | --adaptive-decay 0.1                               | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": null}            | {"adaptive_decay": 0.1}                               |
      | flag --adaptive-decay 0.99                      | --adaptive-decay 0.99                              | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": 0.15, "adaptive_decay": null}            | {"adaptive_decay": 0.99}                              |
      | flag --adaptive-target 0                        | --adaptive-target 0                                | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": null}                                    | {"adaptive_target": 0}                                |
      | flag --adaptive-target 1                        | --adaptive-target 1                                | {"samplers": ["min_p", "adaptive_p"], "adaptive_target": null}                                    | {"adaptive_target": 1}                                |
      | flag --dry-sequence-breaker ["le","o"]          | --dry-sequence-breaker le --dry-sequence-breaker o | {"temperature": 0, "logit_bias": [[300, 15]], "dry_multiplier": 5, "dry_sequence_breakers": null} | {"dry_sequence_breakers": ["le", "o"]}                |
      | flag --dynatemp-exp 0                           | --dynatemp-exp 0                                   | {"dynatemp_range": 0.7, "dynatemp_exponent": null}                                                | {"dynatemp_exponent": 0}                              |
      | flag --mirostat-lr 0                            | --mirostat-lr 0                                    | {"mirostat": 2, "mirostat_tau": 2, "mirostat_eta": null}                                          | {"mirostat_eta": 0}                                   |
      | flag --top-nsigma 0                             | --top-nsigma 0                                     | {"top_n_sigma": null}                                                                             | {"top_n_sigma": 0}                                    |
      | flag --top-n-sigma 0                            | --top-n-sigma 0                                    | {"top_n_sigma": null}                                                                             | {"top_n_sigma": 0}                                    |
      | flag --top-nsigma 10                            | --top-nsigma 10                                    | {"top_n_sigma": null}                                                                             | {"top_n_sigma": 10}                                   |
      | flag --top-n-sigma 10                           | --top-n-sigma 10                                   | {"top_n_sigma": null}                                                                             | {"top_n_sigma": 10}                                   |

  Scenario Outline: A shaping field has its effect, and none on the next request, with an adapter
    Given the generated model "small"
    And the adapter A is loaded
    And the server flags "<flags>"
    And the prompt cache is off
    And a prompt of the tokens "1-260 1001-1010"
    And it has <fields>
    And a prompt of the tokens "1-260 1001-1010"
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a prompt of the tokens "1-260 1001-1010"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And the set-up took part

    Examples:
      | case                            | flags | fields                              | effect                                     |
      | lora [{"id":0,"scale":0.5}]     |       | {"lora": [{"id": 0, "scale": 0.5}]} | the answer must change with {"lora": null} |
      | lora [{"id":0,"scale":0}]       |       | {"lora": [{"id": 0, "scale": 0}]}   | every reply is whole                       |
      | lora [{"id":0,"scale":minus 1}] |       | {"lora": [{"id": 0, "scale": -1}]}  | every reply is whole                       |

  Scenario Outline: Two ways to say one thing give one answer, with an adapter
    Given the generated model "small"
    And the adapter A is loaded
    And the server flags "<flags>"
    And a prompt of the tokens "1-260 1001-1010"
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>
    And the set-up took part

    Examples:
      | case                | flags | fields                            | reference      |
      | lora at its default |       | {"lora": [{"id": 0, "scale": 1}]} | {"lora": null} |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, in chat
    Given the generated model "small"
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case                        | flags                  | fields | usual name             | effect                                        |
      | flag --chat-template llama3 | --chat-template llama3 | {}     | --chat-template llama3 | the answer must change with only the flags "" |
      | flag --chat-template chatml | --chat-template chatml | {}     | --chat-template chatml | every reply is whole                          |
      | flag --chat-template gemma  | --chat-template gemma  | {}     | --chat-template gemma  | every reply is whole                          |

  Scenario Outline: A shaping field has its effect, and none on the next request, in chat
    Given the generated model "small"
    And the server flags "<flags>"
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                        | flags | fields                           | effect                                                      |
      | add_generation_prompt false |       | {"add_generation_prompt": false} | the answer must change with {"add_generation_prompt": null} |

  Scenario Outline: Two ways to say one thing give one answer, in chat
    Given the generated model "small"
    And the server flags "<flags>"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>

    Examples:
      | case                                 | flags | fields                          | reference                       |
      | add_generation_prompt at its default |       | {"add_generation_prompt": true} | {"add_generation_prompt": null} |

  Scenario Outline: A neutral setting changes no answer, with a draft model
    Given the generated model "default"
    And the generated model "draft" drafts up to 4 tokens
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-40"
    And a prompt of the tokens "1-30 1001-1010"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case                                  | flags                            | fields | evidence                       |
      | flag --spec-draft-n-max 1             | --spec-draft-n-max 1             | {}     | drafts were made               |
      | flag --spec-draft-n-max 0             | --spec-draft-n-max 0             | {}     | each request drafts 0 tokens   |
      | flag --spec-draft-n-max 2             | --spec-draft-n-max 2             | {}     | drafts were made at least once |
      | flag --spec-draft-n-max 64            | --spec-draft-n-max 64            | {}     | drafts were made at least once |
      | flag -cd 64                           | -cd 64                           | {}     | drafts were made at least once |
      | flag --ctx-size-draft 64              | --ctx-size-draft 64              | {}     | drafts were made at least once |
      | flag --no-spec-draft-backend-sampling | --no-spec-draft-backend-sampling | {}     | drafts were made               |
      | flag --spec-draft-backend-sampling    | --spec-draft-backend-sampling    | {}     | drafts were made at least once |
      | flag --spec-draft-n-min 1             | --spec-draft-n-min 1             | {}     | drafts were made               |
      | flag --spec-draft-n-min 4             | --spec-draft-n-min 4             | {}     | drafts were made at least once |
      | flag --spec-draft-p-min 0.2           | --spec-draft-p-min 0.2           | {}     | drafts were made at least once |
      | flag --spec-draft-p-split 0           | --spec-draft-p-split 0           | {}     | drafts were made at least once |
      | flag --draft-p-split 0                | --draft-p-split 0                | {}     | drafts were made at least once |
      | flag --spec-draft-p-split 1           | --spec-draft-p-split 1           | {}     | drafts were made at least once |
      | flag -td 2                            | -td 2                            | {}     | drafts were made               |
      | flag --spec-draft-threads 2           | --spec-draft-threads 2           | {}     | drafts were made               |
      | flag --threads-draft 2                | --threads-draft 2                | {}     | drafts were made               |
      | flag --spec-draft-threads-batch 2     | --spec-draft-threads-batch 2     | {}     | drafts were made               |
      | flag -tbd 2                           | -tbd 2                           | {}     | drafts were made               |
      | flag --threads-batch-draft 2          | --threads-batch-draft 2          | {}     | drafts were made               |
      | flag --spec-draft-type-k q8_0         | --spec-draft-type-k q8_0         | {}     | drafts were made               |
      | flag -ctkd q8_0                       | -ctkd q8_0                       | {}     | drafts were made               |
      | flag --cache-type-k-draft q8_0        | --cache-type-k-draft q8_0        | {}     | drafts were made               |
      | flag --spec-draft-type-k f32          | --spec-draft-type-k f32          | {}     | drafts were made at least once |
      | flag --spec-draft-type-v q8_0         | -fa on --spec-draft-type-v q8_0  | {}     | drafts were made               |
      | flag -ctvd q8_0                       | -fa on -ctvd q8_0                | {}     | drafts were made               |
      | flag --cache-type-v-draft q8_0        | -fa on --cache-type-v-draft q8_0 | {}     | drafts were made               |
      | flag --spec-draft-type-v f32          | -fa on --spec-draft-type-v f32   | {}     | drafts were made at least once |

    @exhaustive
    Examples:
      | case                          | flags                           | fields | evidence                       |
      | flag --draft-p-split 1        | --draft-p-split 1               | {}     | drafts were made at least once |
      | flag -ctkd f32                | -ctkd f32                       | {}     | drafts were made at least once |
      | flag --cache-type-k-draft f32 | --cache-type-k-draft f32        | {}     | drafts were made at least once |
      | flag -ctvd f32                | -fa on -ctvd f32                | {}     | drafts were made at least once |
      | flag --cache-type-v-draft f32 | -fa on --cache-type-v-draft f32 | {}     | drafts were made at least once |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, in embeddings
    Given the generated model "encoder"
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/embedding" with {"content": "Once upon a time"}
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case                | flags                       | fields | usual name                  | effect               |
      | flag --pooling mean | --embeddings --pooling mean | {}     | --embeddings --pooling mean | every reply is whole |
      | flag --pooling cls  | --embeddings --pooling cls  | {}     | --embeddings --pooling cls  | every reply is whole |
      | flag --pooling last | --embeddings --pooling last | {}     | --embeddings --pooling last | every reply is whole |

  Scenario Outline: A shaping field has its effect, and none on the next request, in embeddings
    Given the generated model "encoder"
    And the server flags "<flags>"
    And the prompt cache is off
    And a request to "/embedding" with {"content": "Once upon a time"}
    And it has <fields>
    And a request to "/embedding" with {"content": "Once upon a time"}
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/embedding" with {"content": "Once upon a time"}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                   | flags                           | fields                 | effect                                               |
      | embd_normalize minus 1 | --embeddings --embd-normalize 2 | {"embd_normalize": -1} | the answer must change with {"embd_normalize": null} |
      | embd_normalize 1       | --embeddings --embd-normalize 2 | {"embd_normalize": 1}  | the answer must change with {"embd_normalize": null} |
      | embd_normalize 0       | --embeddings --embd-normalize 2 | {"embd_normalize": 0}  | every reply is whole                                 |
      | embd_normalize 3       | --embeddings --embd-normalize 2 | {"embd_normalize": 3}  | every reply is whole                                 |

  Scenario Outline: Two ways to say one thing give one answer, in embeddings
    Given the generated model "encoder"
    And the server flags "<flags>"
    And a request to "/embedding" with {"content": "Once upon a time"}
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "--embeddings", with <reference>

    Examples:
      | case                          | flags                            | fields                   | reference                |
      | flag --embd-normalize minus 1 | --embeddings --embd-normalize -1 | {"embd_normalize": null} | {"embd_normalize": -1}   |
      | embd_normalize at its default | --embeddings --embd-normalize -1 | {"embd_normalize": 2}    | {"embd_normalize": null} |

    @exhaustive
    Examples:
      | case                    | flags                           | fields                   | reference             |
      | flag --embd-normalize 1 | --embeddings --embd-normalize 1 | {"embd_normalize": null} | {"embd_normalize": 1} |
      | flag --embd-normalize 0 | --embeddings --embd-normalize 0 | {"embd_normalize": null} | {"embd_normalize": 0} |
      | flag --embd-normalize 3 | --embeddings --embd-normalize 3 | {"embd_normalize": null} | {"embd_normalize": 3} |

  Scenario Outline: A shaping field has its effect, and none on the next request, on a model that ends
    Given the generated model "often-ending"
    And the server flags "<flags>"
    And the prompt cache is off
    And a prompt of the tokens "1-20"
    And it has <fields>
    And a prompt of the tokens "1-20"
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a prompt of the tokens "1-20"
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case            | flags | fields                                 | effect                                           |
      | ignore_eos true |       | {"n_predict": 100, "ignore_eos": true} | the answer must change with {"ignore_eos": null} |

  Scenario Outline: Two ways to say one thing give one answer, on a model that ends
    Given the generated model "often-ending"
    And the server flags "<flags>"
    And a prompt of the tokens "1-20"
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>

    Examples:
      | case                      | flags        | fields                                  | reference            |
      | flag --ignore-eos         | --ignore-eos | {"n_predict": 100, "ignore_eos": null}  | {"ignore_eos": true} |
      | ignore_eos at its default |              | {"n_predict": 100, "ignore_eos": false} | {"ignore_eos": null} |

  Scenario Outline: A neutral setting changes no answer, with experts
    Given the generated model "mixture-of-experts"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-40"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case               | flags         | fields | evidence             |
      | flag -cmoe         | -cmoe         | {}     | the set-up took part |
      | flag --cpu-moe     | --cpu-moe     | {}     | the set-up took part |
      | flag -ncmoe 0      | -ncmoe 0      | {}     | the set-up took part |
      | flag --n-cpu-moe 0 | --n-cpu-moe 0 | {}     | the set-up took part |
      | flag -ncmoe 1      | -ncmoe 1      | {}     | the set-up took part |

    @exhaustive
    Examples:
      | case               | flags         | fields | evidence             |
      | flag --n-cpu-moe 1 | --n-cpu-moe 1 | {}     | the set-up took part |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, in infill
    Given the generated model "infill"
    And 512 as batch size
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case              | flags        | fields | usual name   | effect                                        |
      | flag --spm-infill | --spm-infill | {}     | --spm-infill | the answer must change with only the flags "" |

  Scenario Outline: A shaping field has its effect, and none on the next request, in infill
    Given the generated model "infill"
    And 512 as batch size
    And the server flags "<flags>"
    And the prompt cache is off
    And a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}
    And it has <fields>
    And a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                                                 | flags | fields                                                       | effect                                            |
      | input_extra [{"filename":"a.txt","text":"ba de ki"}] |       | {"input_extra": [{"filename": "a.txt", "text": "ba de ki"}]} | the answer must change with {"input_extra": null} |

  Scenario Outline: Two ways to say one thing give one answer, in infill
    Given the generated model "infill"
    And 512 as batch size
    And the server flags "<flags>"
    And a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>

    Examples:
      | case                       | flags | fields              | reference             |
      | input_extra at its default |       | {"input_extra": []} | {"input_extra": null} |

  Scenario Outline: A neutral setting changes no answer, with pictures
    Given the generated model "chat"
    And the generated projector is loaded
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has the picture "red"
    And it has the picture "blue"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case                            | flags                      | fields | evidence                                                                          |
      | flag --no-mmproj-offload        | --no-mmproj-offload        | {}     | the answer would change with {"messages": [{"role": "user", "content": "Hello"}]} |
      | flag --mmproj-offload           | --mmproj-offload           | {}     | the answer would change with {"messages": [{"role": "user", "content": "Hello"}]} |
      | flag --mtmd-batch-max-tokens 1  | --mtmd-batch-max-tokens 1  | {}     | the answer would change with {"messages": [{"role": "user", "content": "Hello"}]} |
      | flag --mtmd-batch-max-tokens 16 | --mtmd-batch-max-tokens 16 | {}     | the answer would change with {"messages": [{"role": "user", "content": "Hello"}]} |
      | flag --mtmd-batch-max-tokens 17 | --mtmd-batch-max-tokens 17 | {}     | the answer would change with {"messages": [{"role": "user", "content": "Hello"}]} |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, with pictures
    Given the generated model "chat"
    And the generated projector is loaded
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has the picture "red"
    And it has the picture "blue"
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>
    And the answer would change with {"messages": [{"role": "user", "content": "Hello"}]}

    Examples:
      | case                       | flags                 | fields | usual name            | effect               |
      | flag --image-max-tokens 16 | --image-max-tokens 16 | {}     | --image-max-tokens 16 | every reply is whole |
      | flag --image-min-tokens 16 | --image-min-tokens 16 | {}     | --image-min-tokens 16 | every reply is whole |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, after the start of an answer
    Given the generated model "chat"
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Once"}]}
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case                        | flags                  | fields                                               | usual name             | effect                                        |
      | flag --no-prefill-assistant | --no-prefill-assistant | {"chat_template_kwargs": {"enable_thinking": false}} | --no-prefill-assistant | the answer must change with only the flags "" |
      | flag --prefill-assistant    | --prefill-assistant    | {"chat_template_kwargs": {"enable_thinking": false}} | --prefill-assistant    | every reply is whole                          |

  Scenario Outline: A shaping field has its effect, and none on the next request, after the start of an answer
    Given the generated model "chat"
    And the server flags "<flags>"
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Once"}]}
    And it has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Once"}]}
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Once"}]}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                        | flags | fields                                                                                                               | effect               |
      | continue_final_message true |       | {"chat_template_kwargs": {"enable_thinking": false}, "add_generation_prompt": false, "continue_final_message": true} | every reply is whole |

  Scenario Outline: A neutral setting changes no answer, outside chat
    Given the generated model "small"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-40"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case            | flags | fields          | evidence             |
      | id_slot 0       |       | {"id_slot": 0}  | the set-up took part |
      | id_slot minus 1 |       | {"id_slot": -1} | the set-up took part |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, outside chat
    Given the generated model "small"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-40"
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case                         | flags                   | fields               | usual name              | effect                                        |
      | flag --sampler-seq t         | --sampler-seq t         | {"temperature": 1.5} | --sampler-seq t         | the answer must change with only the flags "" |
      | flag --sampling-seq t        | --sampling-seq t        | {"temperature": 1.5} | --sampler-seq t         | the answer must change with only the flags "" |
      | flag --sampler-seq tk        | --sampler-seq tk        | {"temperature": 1.5} | --sampler-seq tk        | every reply is whole                          |
      | flag --sampler-seq edskypmxt | --sampler-seq edskypmxt | {"temperature": 1.5} | --sampler-seq edskypmxt | every reply is whole                          |

    @exhaustive
    Examples:
      | case                          | flags                    | fields               | usual name              | effect               |
      | flag --sampling-seq tk        | --sampling-seq tk        | {"temperature": 1.5} | --sampler-seq tk        | every reply is whole |
      | flag --sampling-seq edskypmxt | --sampling-seq edskypmxt | {"temperature": 1.5} | --sampler-seq edskypmxt | every reply is whole |

  Scenario Outline: A shaping field has its effect, and none on the next request, outside chat
    Given the generated model "small"
    And the server flags "<flags>"
    And the prompt cache is off
    And a prompt of the tokens "1-40"
    And it has <fields>
    And a prompt of the tokens "1-40"
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a prompt of the tokens "1-40"
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                                                                 | flags | fields                                                                                            | effect                                            |
      | json_schema {"type":"array","items":{"type":"integer"},"minItems":3} |       | {"temperature": 0, "json_schema": {"type": "array", "items": {"type": "integer"}, "minItems": 3}} | the answer must change with {"json_schema": null} |
      | json_schema {"enum":[12345]}                                         |       | {"temperature": 0, "json_schema": {"enum": [12345]}}                                              | every reply is whole                              |
      | json_schema {"type":"boolean"}                                       |       | {"temperature": 0, "json_schema": {"type": "boolean"}}                                            | every reply is whole                              |

  Scenario Outline: Two ways to say one thing give one answer, outside chat
    Given the generated model "small"
    And the server flags "<flags>"
    And a prompt of the tokens "1-40"
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>

    Examples:
      | case                                                                        | flags                                                                                | fields                                  | reference                                                                       |
      | flag --json-schema {"type":"array","items":{"type":"integer"},"minItems":3} | --json-schema '{\"type\":\"array\",\"items\":{\"type\":\"integer\"},\"minItems\":3}' | {"temperature": 0, "json_schema": null} | {"json_schema": {"type": "array", "items": {"type": "integer"}, "minItems": 3}} |
      | flag -j {"type":"array","items":{"type":"integer"},"minItems":3}            | -j '{\"type\":\"array\",\"items\":{\"type\":\"integer\"},\"minItems\":3}'            | {"temperature": 0, "json_schema": null} | {"json_schema": {"type": "array", "items": {"type": "integer"}, "minItems": 3}} |

    @exhaustive
    Examples:
      | case                                  | flags                                  | fields                                  | reference                            |
      | flag --json-schema {"enum":[12345]}   | --json-schema '{\"enum\":[12345]}'     | {"temperature": 0, "json_schema": null} | {"json_schema": {"enum": [12345]}}   |
      | flag -j {"enum":[12345]}              | -j '{\"enum\":[12345]}'                | {"temperature": 0, "json_schema": null} | {"json_schema": {"enum": [12345]}}   |
      | flag --json-schema {"type":"boolean"} | --json-schema '{\"type\":\"boolean\"}' | {"temperature": 0, "json_schema": null} | {"json_schema": {"type": "boolean"}} |
      | flag -j {"type":"boolean"}            | -j '{\"type\":\"boolean\"}'            | {"temperature": 0, "json_schema": null} | {"json_schema": {"type": "boolean"}} |

  Scenario Outline: A neutral setting changes no answer, on a quantised model
    Given the generated model "Q4_0"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-40"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case             | flags       | fields             | evidence             |
      | flag -nr         | -nr         | {"temperature": 0} | the set-up took part |
      | flag --no-repack | --no-repack | {"temperature": 0} | the set-up took part |
      | flag --repack    | --repack    | {"temperature": 0} | the set-up took part |

  Scenario Outline: A neutral setting changes no answer, on text that repeats
    Given the generated model "repetitive"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-1100 1-30"
    And it has {"grammar": "root ::= <[451]> <[491]> <[492]> <[494]> <[302]> <[349]> <[475]> <[321]> <[305]> <[376]> <[375]> <[308]> <[362]> <[373]> <[328]> <[405]> <[424]> <[382]> <[347]> <[496]>", "n_predict": 20}
    When the request is sent
    And the server restarts
    Given a prompt of the tokens "1-20"
    And a prompt of the tokens "1-10"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case                                    | flags                                                                                                                 | fields                               | evidence                       |
      | flag --spec-default                     | --spec-default                                                                                                        | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k-min-hits 1      | --spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 4 --spec-ngram-map-k-min-hits 1         | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k-min-hits 2      | --spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 4 --spec-ngram-map-k-min-hits 2         | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k-size-m 4        | --spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 4                                       | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-map-k-size-m 1        | --spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 1                                       | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k-size-m 1024     | --spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 1024                                    | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k-size-n 2        | --spec-type ngram-map-k --spec-ngram-map-k-size-m 4 --spec-ngram-map-k-size-n 2                                       | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-map-k-size-n 1        | --spec-type ngram-map-k --spec-ngram-map-k-size-m 4 --spec-ngram-map-k-size-n 1                                       | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k4v-min-hits 1    | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 4 --spec-ngram-map-k4v-min-hits 1 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k4v-min-hits 2    | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 4 --spec-ngram-map-k4v-min-hits 2 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k4v-size-m 4      | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 4                                 | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-map-k4v-size-m 1      | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 1                                 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k4v-size-m 1024   | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 1024                              | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-map-k4v-size-n 2      | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-m 4 --spec-ngram-map-k4v-size-n 2                                 | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-map-k4v-size-n 1      | --spec-type ngram-map-k4v --spec-ngram-map-k4v-size-m 4 --spec-ngram-map-k4v-size-n 1                                 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-mod-n-match 4         | --spec-type ngram-mod --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-match 4                                             | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-mod-n-match 1         | --spec-type ngram-mod --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-match 1                                             | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-mod-n-max 4           | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 4                    | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-mod-n-max 0           | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 0                    | {"temperature": 0, "n_predict": 120} | each request drafts 0 tokens   |
      | flag --spec-ngram-mod-n-max 1           | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 1                    | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-mod-n-max 1024        | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 1024                 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-mod-n-min 1           | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1                                             | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-mod-n-min 0           | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 0                                             | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-mod-n-min 65          | --spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 65                                            | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-simple-min-hits 1     | --spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 4 --spec-ngram-simple-min-hits 1     | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-simple-min-hits 2     | --spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 4 --spec-ngram-simple-min-hits 2     | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-simple-size-m 4       | --spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 4                                    | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-simple-size-m 1024    | --spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 1024                                 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-ngram-simple-size-n 2       | --spec-type ngram-simple --spec-ngram-simple-size-m 4 --spec-ngram-simple-size-n 2                                    | {"temperature": 0, "n_predict": 120} | drafts were made               |
      | flag --spec-ngram-simple-size-n 1       | --spec-type ngram-simple --spec-ngram-simple-size-m 4 --spec-ngram-simple-size-n 1                                    | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-type ngram-simple           | --spec-type ngram-simple                                                                                              | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-type none                   | --spec-type none                                                                                                      | {"temperature": 0, "n_predict": 120} | each request drafts 0 tokens   |
      | flag --spec-type ngram-map-k            | --spec-type ngram-map-k                                                                                               | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-type ngram-map-k4v          | --spec-type ngram-map-k4v                                                                                             | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-type ngram-mod              | --spec-type ngram-mod                                                                                                 | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-type ngram-cache            | --spec-type ngram-cache                                                                                               | {"temperature": 0, "n_predict": 120} | drafts were made at least once |
      | flag --spec-type ngram-mod,ngram-simple | --spec-type ngram-mod,ngram-simple                                                                                    | {"temperature": 0, "n_predict": 120} | drafts were made at least once |

  Scenario Outline: A neutral setting changes no answer, when a chunk moves
    Given the generated model "one-layer"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-160"
    And a prompt of the tokens "1-30 61-160 1001-1004"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case                 | flags           | fields                 | evidence          |
      | flag --cache-reuse 4 | --cache-reuse 4 | {}                     | the cache was hit |
      | n_cache_reuse 4      |                 | {"n_cache_reuse": 4}   | the cache was hit |
      | n_cache_reuse 0      |                 | {"n_cache_reuse": 0}   | the cache was hit |
      | n_cache_reuse 1      |                 | {"n_cache_reuse": 1}   | the cache was hit |
      | n_cache_reuse 100    |                 | {"n_cache_reuse": 100} | the cache was hit |

    @exhaustive
    Examples:
      | case                   | flags             | fields | evidence          |
      | flag --cache-reuse 0   | --cache-reuse 0   | {}     | the cache was hit |
      | flag --cache-reuse 1   | --cache-reuse 1   | {}     | the cache was hit |
      | flag --cache-reuse 100 | --cache-reuse 100 | {}     | the cache was hit |

  Scenario Outline: A shaping field has its effect, and none on the next request, through a context shift
    Given the generated model "small"
    And 256 KV cache size
    And context shift is on
    And the server flags "<flags>"
    And the prompt cache is off
    And a prompt of the tokens "1-250"
    And it has <fields>
    And a prompt of the tokens "1-250"
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a prompt of the tokens "1-250"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And the context was shifted

    Examples:
      | case           | flags | fields                              | effect                                          |
      | n_keep 100     |       | {"n_predict": 24, "n_keep": 100}    | the answer must change with {"n_keep": null}    |
      | n_keep 1       |       | {"n_predict": 24, "n_keep": 1}      | every reply is whole                            |
      | n_keep minus 1 |       | {"n_predict": 24, "n_keep": -1}     | every reply is whole                            |
      | n_keep 251     |       | {"n_predict": 24, "n_keep": 251}    | every reply is whole                            |
      | n_keep 252     |       | {"n_predict": 24, "n_keep": 252}    | every reply is whole                            |
      | n_keep 1000    |       | {"n_predict": 24, "n_keep": 1000}   | every reply is whole                            |
      | n_discard 16   |       | {"n_predict": 24, "n_discard": 16}  | the answer must change with {"n_discard": null} |
      | n_discard 1    |       | {"n_predict": 24, "n_discard": 1}   | every reply is whole                            |
      | n_discard 253  |       | {"n_predict": 24, "n_discard": 253} | every reply is whole                            |
      | n_discard 254  |       | {"n_predict": 24, "n_discard": 254} | every reply is whole                            |
      | n_discard 255  |       | {"n_predict": 24, "n_discard": 255} | every reply is whole                            |

  Scenario Outline: Two ways to say one thing give one answer, through a context shift
    Given the generated model "small"
    And 256 KV cache size
    And context shift is on
    And the server flags "<flags>"
    And a prompt of the tokens "1-250"
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>
    And the context was shifted

    Examples:
      | case                     | flags      | fields                            | reference           |
      | flag --keep 100          | --keep 100 | {"n_predict": 24, "n_keep": null} | {"n_keep": 100}     |
      | n_keep at its default    | --keep 100 | {"n_predict": 24, "n_keep": 0}    | {"n_keep": null}    |
      | n_discard at its default |            | {"n_predict": 24, "n_discard": 0} | {"n_discard": null} |

    @exhaustive
    Examples:
      | case                | flags       | fields                            | reference        |
      | flag --keep 1       | --keep 1    | {"n_predict": 24, "n_keep": null} | {"n_keep": 1}    |
      | flag --keep minus 1 | --keep -1   | {"n_predict": 24, "n_keep": null} | {"n_keep": -1}   |
      | flag --keep 251     | --keep 251  | {"n_predict": 24, "n_keep": null} | {"n_keep": 251}  |
      | flag --keep 252     | --keep 252  | {"n_predict": 24, "n_keep": null} | {"n_keep": 252}  |
      | flag --keep 1000    | --keep 1000 | {"n_predict": 24, "n_keep": null} | {"n_keep": 1000} |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, on a special token
    Given the generated model "small"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-20"
    And the server supports it
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case           | flags     | fields                                                        | usual name | effect                                        |
      | flag -sp       | -sp       | {"grammar": "root ::= \"ba\" <[1]> \"de\"", "temperature": 0} | -sp        | the answer must change with only the flags "" |
      | flag --special | --special | {"grammar": "root ::= \"ba\" <[1]> \"de\"", "temperature": 0} | -sp        | the answer must change with only the flags "" |

  Scenario Outline: A shaping flag has one effect by any name, warm or cold, on a model that thinks
    Given the generated model "thinker"
    And the server flags "<flags>"
    And every request has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    When the requests are sent one after another
    Then each answer is the same as with only the flags "<usual name>", drift aside
    And <effect>

    Examples:
      | case                         | flags                   | fields                               | usual name              | effect                                        |
      | flag -rea off                | -rea off                | {"temperature": 0, "max_tokens": 40} | -rea off                | the answer must change with only the flags "" |
      | flag --reasoning off         | --reasoning off         | {"temperature": 0, "max_tokens": 40} | -rea off                | the answer must change with only the flags "" |
      | flag -rea on                 | -rea on                 | {"temperature": 0, "max_tokens": 40} | -rea on                 | every reply is whole                          |
      | flag -rea auto               | -rea auto               | {"temperature": 0, "max_tokens": 40} | -rea auto               | every reply is whole                          |
      | flag --reasoning-preserve    | --reasoning-preserve    | {"temperature": 0, "max_tokens": 40} | --reasoning-preserve    | every reply is whole                          |
      | flag --no-reasoning-preserve | --no-reasoning-preserve | {"temperature": 0, "max_tokens": 40} | --no-reasoning-preserve | every reply is whole                          |
      | flag --skip-chat-parsing     | --skip-chat-parsing     | {"temperature": 0, "max_tokens": 40} | --skip-chat-parsing     | the answer must change with only the flags "" |
      | flag --no-skip-chat-parsing  | --no-skip-chat-parsing  | {"temperature": 0, "max_tokens": 40} | --no-skip-chat-parsing  | every reply is whole                          |

    @exhaustive
    Examples:
      | case                  | flags            | fields                               | usual name | effect               |
      | flag --reasoning on   | --reasoning on   | {"temperature": 0, "max_tokens": 40} | -rea on    | every reply is whole |
      | flag --reasoning auto | --reasoning auto | {"temperature": 0, "max_tokens": 40} | -rea auto  | every reply is whole |

  Scenario Outline: A shaping field has its effect, and none on the next request, on a model that thinks
    Given the generated model "thinker"
    And the server flags "<flags>"
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has <fields>
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And <effect>
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case                  | flags | fields                                                           | effect               |
      | reasoning_effort low  |       | {"temperature": 0, "max_tokens": 40, "reasoning_effort": "low"}  | every reply is whole |
      | reasoning_effort high |       | {"temperature": 0, "max_tokens": 40, "reasoning_effort": "high"} | every reply is whole |

  Scenario Outline: Two ways to say one thing give one answer, on a model that thinks
    Given the generated model "thinker"
    And the server flags "<flags>"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}]}
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes with only the flags "", with <reference>

    Examples:
      | case                        | flags                  | fields                                                         | reference                   |
      | flag --reasoning-effort low | --reasoning-effort low | {"temperature": 0, "max_tokens": 40, "reasoning_effort": null} | {"reasoning_effort": "low"} |

    @exhaustive
    Examples:
      | case                         | flags                   | fields                                                         | reference                    |
      | flag --reasoning-effort high | --reasoning-effort high | {"temperature": 0, "max_tokens": 40, "reasoning_effort": null} | {"reasoning_effort": "high"} |

  Scenario Outline: A neutral setting changes no answer, with a sliding window
    Given the generated model "sliding-window"
    And the server flags "<flags>"
    And every request has <fields>
    And a prompt of the tokens "1-300"
    And a prompt of the tokens "1-260 1001-1010"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And <evidence>

    Examples:
      | case                                     | flags                          | fields | evidence             |
      | flag --swa-full                          | --swa-full                     | {}     | the set-up took part |
      | flag --ctx-checkpoints 0                 | --ctx-checkpoints 0            | {}     | the set-up took part |
      | flag -ctxcp 0                            | -ctxcp 0                       | {}     | the set-up took part |
      | flag --swa-checkpoints 0                 | --swa-checkpoints 0            | {}     | the set-up took part |
      | flag --ctx-checkpoints 1                 | --ctx-checkpoints 1            | {}     | the set-up took part |
      | flag --ctx-checkpoints 2                 | --ctx-checkpoints 2            | {}     | the set-up took part |
      | flag -cpent minus 1                      | -cpent -1                      | {}     | the set-up took part |
      | flag --checkpoint-every-n-tokens minus 1 | --checkpoint-every-n-tokens -1 | {}     | the set-up took part |
      | flag -cpent 16                           | -cpent 16                      | {}     | the set-up took part |
      | flag -cms 0                              | -cms 0                         | {}     | the set-up took part |
      | flag --checkpoint-min-step 0             | --checkpoint-min-step 0        | {}     | the set-up took part |
      | flag -cms 1                              | -cms 1                         | {}     | the set-up took part |
      | flag -cms 16                             | -cms 16                        | {}     | the set-up took part |

    @exhaustive
    Examples:
      | case                                | flags                          | fields | evidence             |
      | flag -ctxcp 1                       | -ctxcp 1                       | {}     | the set-up took part |
      | flag --swa-checkpoints 1            | --swa-checkpoints 1            | {}     | the set-up took part |
      | flag -ctxcp 2                       | -ctxcp 2                       | {}     | the set-up took part |
      | flag --swa-checkpoints 2            | --swa-checkpoints 2            | {}     | the set-up took part |
      | flag --checkpoint-every-n-tokens 16 | --checkpoint-every-n-tokens 16 | {}     | the set-up took part |
      | flag --checkpoint-min-step 1        | --checkpoint-min-step 1        | {}     | the set-up took part |
      | flag --checkpoint-min-step 16       | --checkpoint-min-step 16       | {}     | the set-up took part |
