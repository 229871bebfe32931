# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @limits
Feature: Every limit is reached

  Each scenario stays under one limit, stands at it and goes over it, and shows each time that it did.

  Background:
    Given flags may go by their former names
    And 0 temperature
    And 4 max tokens to predict
    And the prompt cache is on

  @scheduler
  Scenario Outline: --parallel at 3
    Given the generated model "<model>"
    And the server flags "-np 3"
    And a prompt of the tokens "1-9"
    And a prompt of the tokens "101-109"
    When the requests start together
    Then each answer is the same as alone, drift aside
    Given a prompt of the tokens "10001-10009"
    And a prompt of the tokens "10101-10109"
    And a prompt of the tokens "10201-10209"
    When the requests start together
    Then each answer is the same as alone, drift aside
    Given a prompt of the tokens "20001-20009"
    And a prompt of the tokens "20101-20109"
    And a prompt of the tokens "20201-20209"
    And a prompt of the tokens "20301-20309"
    When the requests start together
    Then each answer is the same as alone, drift aside
    And no request is overtaken

    Examples:
      | case           | model          |
      | small          | small          |
      | sliding-window | sliding-window |
      | delta-net      | delta-net      |

  @kv
  Scenario Outline: --ctx-size at 256
    Given the generated model "<model>"
    And context shift is on
    And the server flags "-c 256"
    And a prompt of the tokens "1-247"
    And it has {"n_predict": 8}
    When the request is sent
    Then each answer is the same as alone, drift aside
    And every answer has 8 tokens
    Given a prompt of the tokens "10001-10248"
    And it has {"n_predict": 8}
    When the request is sent
    Then each answer is the same as alone, drift aside
    And every answer has 8 tokens
    Given a prompt of the tokens "20001-20249"
    And it has {"n_predict": 8}
    When the request is sent
    Then each answer is the same as alone, drift aside
    And every answer has 8 tokens
    And the context was shifted

    Examples:
      | case           | model          |
      | small          | small          |
      | sliding-window | sliding-window |

  @scheduler
  Scenario Outline: --batch-size at 32
    Given the generated model "<model>"
    And the server flags "-b 32"
    And a prompt of the tokens "1-31"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes 31 tokens
    Given a prompt of the tokens "10001-10032"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes 32 tokens
    Given a prompt of the tokens "20001-20033"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes 33 tokens

    Examples:
      | case           | model          |
      | small          | small          |
      | sliding-window | sliding-window |
      | delta-net      | delta-net      |

  @scheduler
  Scenario Outline: --ubatch-size at 16
    Given the generated model "<model>"
    And the server flags "-ub 16"
    And a prompt of the tokens "1-15"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes 15 tokens
    Given a prompt of the tokens "10001-10016"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes 16 tokens
    Given a prompt of the tokens "20001-20017"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes 17 tokens

    Examples:
      | case           | model          |
      | small          | small          |
      | sliding-window | sliding-window |
      | delta-net      | delta-net      |

  @sampler
  Scenario Outline: --predict at 5
    Given the generated model "<model>"
    And the server flags "-n 5"
    And a prompt "z" with {"grammar": "root ::= \"###\"", "n_predict": 5}
    When the request is sent
    Then every answer has 4 tokens
    Given a prompt "z" with {"grammar": "root ::= \"####\"", "n_predict": 5}
    When the request is sent
    Then every answer has 5 tokens
    Given a prompt "z" with {"grammar": "root ::= \"#####\"", "n_predict": 5}
    When the request is sent
    Then every answer has 5 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --top-k at 3
    Given the generated model "<model>"
    And the server flags "--top-k 3"
    And a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_k"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 998946]]}
    When the request is sent
    Then every text contains "b"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_k"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 998946], [102, 997893]]}
    When the request is sent
    Then every text contains "c"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_k"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 998946], [102, 997893], [103, 996839]]}
    When the request is sent
    Then every text lacks "d"

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --top-p at 0.7
    Given the generated model "<model>"
    And the server flags "--top-p 0.7"
    And a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 995845], [101, 989212]]}
    When the request is sent
    Then every text contains "b"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 996433], [101, 987960]]}
    When the request is sent
    Then every reply is whole
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 996989], [101, 986529]]}
    When the request is sent
    Then every text lacks "b"

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --min-p at 0.5
    Given the generated model "<model>"
    And the server flags "--min-p 0.5"
    And a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "min_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 992235]]}
    When the request is sent
    Then every text lacks "b"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "min_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 993069]]}
    When the request is sent
    Then every reply is whole
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "min_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 993838]]}
    When the request is sent
    Then every text contains "b"

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: min_keep at 3
    Given the generated model "<model>"
    And every request has {"min_keep": 3}
    And a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 998946]], "top_p": 0}
    When the request is sent
    Then every text contains "b"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 998946], [102, 997893]], "top_p": 0}
    When the request is sent
    Then every text contains "c"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "top_p"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 1000000], [101, 998946], [102, 997893], [103, 996839]], "top_p": 0}
    When the request is sent
    Then every text lacks "d"

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --xtc-threshold at 0.25
    Given the generated model "<model>"
    And the server flags "--xtc-threshold 0.25"
    And a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "xtc"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 997643], [101, 984394]], "xtc_probability": 1}
    When the request is sent
    Then every text contains "a"
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "xtc"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 997123], [101, 986137]], "xtc_probability": 1}
    When the request is sent
    Then every reply is whole
    Given a prompt "z" with {"temperature": 10000, "samplers": ["temperature", "xtc"], "n_predict": 96, "n_probs": 0, "logit_bias": [[100, 996575], [101, 987621]], "xtc_probability": 1}
    When the request is sent
    Then every text lacks "a"

    Examples:
      | case  | model |
      | small | small |

  @kv
  Scenario Outline: --cache-reuse at 8
    Given the generated model "<model>"
    And the server flags "--cache-reuse 8"
    And a prompt of the tokens "1-50"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-30 36-42 101-104"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses 30 tokens
    Given a prompt of the tokens "10001-10050"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-10030 10036-10043 10101-10104"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses 38 tokens
    Given a prompt of the tokens "20001-20050"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-20030 20036-20044 20101-20104"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses 39 tokens

    Examples:
      | case      | model     |
      | one-layer | one-layer |

  @kv
  Scenario Outline: --cache-ram at 1
    Given the generated model "<model>"
    And the server flags "--cache-ram 1"
    And a prompt of the tokens "1-960"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9010"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-962"
    And it has {"n_predict": 1}
    When the requests are sent one after another
    Then each request reuses 960 tokens
    Given a prompt of the tokens "10001-11024"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "19001-19010"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-11026"
    And it has {"n_predict": 1}
    When the requests are sent one after another
    Then each request reuses 0 tokens
    Given a prompt of the tokens "20001-21088"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "29001-29010"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-21090"
    And it has {"n_predict": 1}
    When the requests are sent one after another
    Then each request reuses 0 tokens
    Given a prompt of the tokens "30001-30614"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "35001-35614"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "39001-39010"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "30001-30616"
    And it has {"n_predict": 1}
    When the requests are sent one after another
    Then each request reuses 0 tokens

    Examples:
      | case    | model   |
      | default | default |

  @kv
  Scenario Outline: --ctx-checkpoints at 2
    Given the generated model "<model>"
    And 16 as batch size
    And 16 as micro-batch size
    And 2048 KV cache size
    And the server flags "--ctx-checkpoints 2"
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "1-300 5001-5003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And the cache was hit
    Given a prompt of the tokens "10001-10300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-10600"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "10001-10300 15001-15003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    Given a prompt of the tokens "20001-20300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-20600"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-20900"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "20001-20300 25001-25003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And the cache was missed

    Examples:
      | case           | model          |
      | sliding-window | sliding-window |
      | delta-net      | delta-net      |

  @sampler
  Scenario Outline: --spec-draft-n-max at 4
    Given the generated model "<model>"
    And the server flags "--spec-draft-n-max 4"
    And the model drafts up to 16 tokens for itself
    And a prompt of the tokens "1-20"
    And it has {"n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    And each request accepts at most 3 tokens
    Given a prompt of the tokens "10001-10020"
    And it has {"n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens
    Given a prompt of the tokens "20001-20020"
    And it has {"n_predict": 7}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @kv
  Scenario Outline: --checkpoint-every-n-tokens at 80
    Given the generated model "<model>"
    And 16 as batch size
    And 16 as micro-batch size
    And 2048 KV cache size
    And the server flags "-cpent 80"
    And a prompt of the tokens "1-380"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "1-79 5001-5003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    Given a prompt of the tokens "10001-10380"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "10001-10080 15001-15003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    Given a prompt of the tokens "20001-20380"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "20001-20081 25001-25003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses at least 80 tokens

    Examples:
      | case           | model          |
      | sliding-window | sliding-window |
      | delta-net      | delta-net      |

  @kv
  Scenario Outline: --checkpoint-min-step at 80
    Given the generated model "<model>"
    And 16 as batch size
    And 16 as micro-batch size
    And 2048 KV cache size
    And the server flags "-cms 80"
    And a prompt of the tokens "1-40"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-80"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-120"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "1-80 5001-5003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses at most 40 tokens
    Given a prompt of the tokens "10001-10080"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-10160"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-10240"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "10001-10160 15001-15003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    Given a prompt of the tokens "20001-20120"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-20240"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-20360"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "20001-20240 25001-25003"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses at least 120 tokens

    Examples:
      | case           | model          |
      | sliding-window | sliding-window |
      | delta-net      | delta-net      |

  @kv
  Scenario Outline: --ctx-size-draft at 256
    Given the generated model "<model>"
    And the generated model "draft" drafts up to 4 tokens
    And the server flags "-cd 256"
    And a prompt of the tokens "1-232"
    And it has {"n_predict": 40, "grammar": "root ::= [a-z]{8}"}
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And every prompt has 232 tokens
    And drafts were made
    Given a prompt of the tokens "10001-10248"
    And it has {"n_predict": 40, "grammar": "root ::= [a-z]{8}"}
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And every prompt has 248 tokens
    And drafts were made
    Given a prompt of the tokens "20001-20264"
    And it has {"n_predict": 40, "grammar": "root ::= [a-z]{8}"}
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And every prompt has 264 tokens
    And drafts were made

    Examples:
      | case    | model   |
      | default | default |

  @chat
  Scenario Outline: --mtmd-batch-max-tokens at 32
    Given the generated model "<model>"
    And the generated projector is loaded
    And the server flags "--mtmd-batch-max-tokens 32"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}], "cache_prompt": false}
    And it has the picture "red"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes at least 16 tokens
    And the answer would change with {"messages": [{"role": "user", "content": "Hello"}]}
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}], "cache_prompt": false}
    And it has the picture "red"
    And it has the picture "blue"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes at least 32 tokens
    And the answer would change with {"messages": [{"role": "user", "content": "Hello"}]}
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}], "cache_prompt": false}
    And it has the picture "red"
    And it has the picture "blue"
    And it has the picture "green"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request computes at least 48 tokens
    And the answer would change with {"messages": [{"role": "user", "content": "Hello"}]}

    Examples:
      | case | model |
      | chat | chat  |

  @scheduler
  Scenario Outline: --slot-prompt-similarity at 0.5
    Given the generated model "<model>"
    And 2 slots
    And the server flags "--cache-ram 0 -sps 0.5"
    And a prompt of the tokens "1-100"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-49 1050-1100"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses 0 tokens
    Given a prompt of the tokens "10001-10100"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-10050 11051-11100"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And every prompt has 100 tokens
    Given a prompt of the tokens "20001-20100"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "20001-20051 21052-21100"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And each request reuses 51 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-draft-n-min at 3
    Given the generated model "<model>"
    And the server flags "--spec-draft-n-min 3"
    And the model drafts up to 16 tokens for itself
    And a prompt of the tokens "1-20"
    And it has {"n_predict": 4}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at most 2 tokens
    Given a prompt of the tokens "10001-10020"
    And it has {"n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    Given a prompt of the tokens "20001-20020"
    And it has {"n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-map-k-min-hits at 2
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 4 --spec-ngram-map-k-min-hits 2"
    And a prompt of the tokens "501-504 1-80"
    And it has {"grammar": "root ::= <[496]> <[346]> <[441]> <[412]> <[339]> <[305]> <[403]> <[358]> <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]>", "n_predict": 20}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    And every answer has 20 tokens
    Given a prompt of the tokens "10501-10504 10001-10080"
    And it has {"grammar": "root ::= <[401]> <[432]> <[373]> <[385]> <[444]> <[459]> <[430]> <[416]> <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[347]> <[432]> <[373]> <[385]> <[444]> <[459]> <[430]> <[416]> <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]>", "n_predict": 40}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    And every answer has 40 tokens
    Given a prompt of the tokens "20501-20504 20001-20080"
    And it has {"grammar": "root ::= <[417]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]> <[329]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]> <[466]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]>", "n_predict": 60}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    And drafts were accepted

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-map-k-size-m at 4
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-map-k --spec-ngram-map-k-size-n 2 --spec-ngram-map-k-size-m 4"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]>", "n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    And each request accepts at most 3 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]>", "n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20008"
    And it has {"grammar": "root ::= <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]>", "n_predict": 7}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-map-k-size-n at 6
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-map-k --spec-ngram-map-k-size-m 4 --spec-ngram-map-k-size-n 6"
    And a prompt of the tokens "501-504 1-80 601-604 1-4"
    And it has {"grammar": "root ::= <[339]> <[305]> <[403]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10005"
    And it has {"grammar": "root ::= <[459]> <[430]> <[416]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20006"
    And it has {"grammar": "root ::= <[306]> <[417]> <[441]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-map-k4v-min-hits at 2
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 4 --spec-ngram-map-k4v-min-hits 2"
    And a prompt of the tokens "501-504 1-80"
    And it has {"grammar": "root ::= <[496]> <[346]> <[441]> <[412]> <[339]> <[305]> <[403]> <[358]> <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]>", "n_predict": 20}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    And every answer has 20 tokens
    Given a prompt of the tokens "10501-10504 10001-10080"
    And it has {"grammar": "root ::= <[401]> <[432]> <[373]> <[385]> <[444]> <[459]> <[430]> <[416]> <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[347]> <[432]> <[373]> <[385]> <[444]> <[459]> <[430]> <[416]> <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]>", "n_predict": 40}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    And every answer has 40 tokens
    Given a prompt of the tokens "20501-20504 20001-20080"
    And it has {"grammar": "root ::= <[417]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]> <[329]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]> <[466]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]>", "n_predict": 60}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    And drafts were accepted

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-map-k4v-size-m at 4
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-map-k4v --spec-ngram-map-k4v-size-n 2 --spec-ngram-map-k4v-size-m 4"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]>", "n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    And each request accepts at most 3 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]>", "n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20008"
    And it has {"grammar": "root ::= <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]>", "n_predict": 7}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-map-k4v-size-n at 6
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-map-k4v --spec-ngram-map-k4v-size-m 4 --spec-ngram-map-k4v-size-n 6"
    And a prompt of the tokens "501-504 1-80 601-604 1-4"
    And it has {"grammar": "root ::= <[339]> <[305]> <[403]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10005"
    And it has {"grammar": "root ::= <[459]> <[430]> <[416]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20006"
    And it has {"grammar": "root ::= <[306]> <[417]> <[441]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-mod-n-match at 6
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-mod --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-match 6"
    And a prompt of the tokens "501-504 1-80 601-604 1-4"
    And it has {"grammar": "root ::= <[339]> <[305]> <[403]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10005"
    And it has {"grammar": "root ::= <[459]> <[430]> <[416]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20006"
    And it has {"grammar": "root ::= <[306]> <[417]> <[441]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-mod-n-max at 4
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 4"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]>", "n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    And each request accepts at most 3 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]>", "n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20008"
    And it has {"grammar": "root ::= <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]>", "n_predict": 7}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-mod-n-min at 3
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-mod --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 3"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]>", "n_predict": 4}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at most 2 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]>", "n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20008"
    And it has {"grammar": "root ::= <[441]> <[422]> <[499]> <[452]> <[446]> <[475]>", "n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-simple-min-hits at 2
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 4 --spec-ngram-simple-min-hits 2"
    And a prompt of the tokens "501-504 1-80"
    And it has {"grammar": "root ::= <[496]> <[346]> <[441]> <[412]> <[339]> <[305]> <[403]> <[358]> <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]>", "n_predict": 20}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    And every answer has 20 tokens
    Given a prompt of the tokens "10501-10504 10001-10080"
    And it has {"grammar": "root ::= <[401]> <[432]> <[373]> <[385]> <[444]> <[459]> <[430]> <[416]> <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[347]> <[432]> <[373]> <[385]> <[444]> <[459]> <[430]> <[416]> <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]>", "n_predict": 40}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    And every answer has 40 tokens
    Given a prompt of the tokens "20501-20504 20001-20080"
    And it has {"grammar": "root ::= <[417]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]> <[329]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]> <[466]> <[339]> <[364]> <[436]> <[418]> <[480]> <[306]> <[417]> <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]> <[367]> <[394]> <[484]> <[418]> <[461]>", "n_predict": 60}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    And drafts were accepted

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-simple-size-m at 4
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 4"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]>", "n_predict": 5}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 3 tokens
    And each request accepts at most 3 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]>", "n_predict": 6}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20008"
    And it has {"grammar": "root ::= <[441]> <[422]> <[499]> <[452]> <[446]> <[475]> <[447]>", "n_predict": 7}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 4 tokens
    And each request accepts at most 4 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: --spec-ngram-simple-size-n at 3
    Given the generated model "<model>"
    And the server flags "--spec-type ngram-simple --spec-ngram-simple-size-m 4 --spec-ngram-simple-size-n 3"
    And a prompt of the tokens "501-504 1-80 601-604 1-1"
    And it has {"grammar": "root ::= <[346]> <[441]> <[412]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts exactly 0 tokens
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10002"
    And it has {"grammar": "root ::= <[373]> <[385]> <[444]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens
    Given a prompt of the tokens "20501-20504 20001-20080 20601-20604 20001-20003"
    And it has {"grammar": "root ::= <[436]> <[418]> <[480]>", "n_predict": 3}
    When the server restarts
    And the request is sent
    Then each answer is the same as on a plain server, drift aside
    And each request drafts at least 1 tokens

    Examples:
      | case  | model |
      | small | small |

  @sampler
  Scenario Outline: n_indent at 2
    Given the generated model "<model>"
    And every request has {"n_indent": 2}
    And a prompt "z" with {"grammar": "root ::= \"#\\n ##%\"", "n_predict": 16}
    When the request is sent
    Then every text lacks "%"
    Given a prompt "z" with {"grammar": "root ::= \"#\\n  ##%\"", "n_predict": 16}
    When the request is sent
    Then every text contains "%"
    Given a prompt "z" with {"grammar": "root ::= \"#\\n   ##%\"", "n_predict": 16}
    When the request is sent
    Then every text contains "%"

    Examples:
      | case  | model |
      | small | small |
