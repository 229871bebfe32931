@settings @sampler
Feature: A setting has its effect, at launch as in a request, and none on the next request

  Background:
    Given 24 max tokens to predict
    And the prompt cache is off

  Scenario Outline: The slot count is what the flag says
    Given the server flags "-np <slots>"
    Then the server has <slots> slots

    Examples:
      | slots |
      | 1     |
      | 3     |

  Scenario Outline: A sampling flag has the effect of its field
    Given the server flags "<flags>"
    And a request to "/completion" with {"prompt": "This is a very long story about AI. It"}
    When the request is sent
    Then the flags have the effect of <fields>

    Examples:
      | case                | flags                                           | fields                                                  |
      | temperature         | --temp 1.5                                      | {"temperature": 1.5}                                    |
      | top-k               | --top-k 2                                       | {"top_k": 2}                                            |
      | top-p               | --top-p 0.5                                     | {"top_p": 0.5}                                          |
      | min-p               | --min-p 0.4                                     | {"min_p": 0.4}                                          |
      | typical             | --typical 0.4                                   | {"typical_p": 0.4}                                      |
      | top-n-sigma         | --top-nsigma 0.02                               | {"top_n_sigma": 0.02}                                   |
      | XTC                 | --xtc-probability 0.9 --xtc-threshold 0.05      | {"xtc_probability": 0.9, "xtc_threshold": 0.05}         |
      | dynamic temperature | --dynatemp-range 0.7 --dynatemp-exp 3           | {"dynatemp_range": 0.7, "dynatemp_exponent": 3}         |
      | Mirostat            | --mirostat 2 --mirostat-ent 2 --mirostat-lr 0.5 | {"mirostat": 2, "mirostat_tau": 2, "mirostat_eta": 0.5} |
      | repeat penalty      | --repeat-penalty 0.6 --repeat-last-n 4          | {"repeat_penalty": 0.6, "repeat_last_n": 4}             |
      | other penalties     | --presence-penalty -1 --frequency-penalty -0.5  | {"presence_penalty": -1, "frequency_penalty": -0.5}     |
      | sampler order       | --samplers temperature                          | {"samplers": ["temperature"]}                           |
      | sampler aliases     | --samplers top-k;temp                           | {"samplers": ["top-k", "temp"]}                         |
      | token bias          | --logit-bias 300+100                            | {"logit_bias": [[300, 100]]}                            |
      | grammar             | --grammar 'root ::= [a-f]+'                     | {"grammar": "root ::= [a-f]+"}                          |
      | JSON schema         | --json-schema '{\"enum\": [12345]}'             | {"json_schema": {"enum": [12345]}}                      |
      | seed                | --seed 7                                        | {"seed": 7}                                             |

  Scenario Outline: A flag has the effect of its field in chat
    Given the server flags "<flags>"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    When the request is sent
    Then the flags have the effect of <fields>

    Examples:
      | case     | flags                       | fields                           |
      | sampling | --temp 1.5 --top-k 3        | {"temperature": 1.5, "top_k": 3} |
      | grammar  | --grammar 'root ::= [a-f]+' | {"grammar": "root ::= [a-f]+"}   |

  Scenario: A JSON schema given at launch applies to chat
    Given the server flags "--json-schema '{\"enum\": [12345]}'"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Pick a number"}]}
    When the request is sent
    Then every reply is whole
    And every text contains "12345"

  Scenario Outline: A flag has the effect of its field where the request gives it work
    Given the generated model "<model>"
    And the server flags "<flags>"
    And 64 max tokens to predict
    And a request to "/completion" with {"prompt": "This is a very long story about AI. It"}
    And it has <request>
    When the request is sent
    Then the flags have the effect of <fields>

    Examples:
      | case         | model      | flags                                     | request                                                            | fields                                         |
      | DRY          | repetitive | --dry-multiplier 5 --dry-allowed-length 1 | {"temperature": 0}                                                 | {"dry_multiplier": 5, "dry_allowed_length": 1} |
      | DRY breakers | default    | --dry-sequence-breaker le                 | {"temperature": 0, "dry_multiplier": 5, "logit_bias": [[300, 15]]} | {"dry_sequence_breakers": ["le"]}              |
      | stop word    | default    | -r o                                      | {"grammar": "root ::= [a-n]{9} [o-p]+"}                            | {"stop": ["o"]}                                |

  Scenario Outline: The end token can be ignored
    Given the generated model "often-ending"
    And the server flags "<flags>"
    And 100 max tokens to predict
    And a prompt "This is a very long story about AI. It" with <fields>
    When the request is sent
    Then every answer has 100 tokens
    And the answer would change without the flags, with {"ignore_eos": null}

    Examples:
      | case       | flags        | fields               |
      | by a field |              | {"ignore_eos": true} |
      | by a flag  | --ignore-eos | {}                   |

  Scenario Outline: A token limit is kept
    Given 256 KV cache size
    And context shift is off
    And the server flags "<flags>"
    And every request has {"prompt": "Once upon a time", "messages": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "<route>" with <fields>
    And it has {"ignore_eos": true}
    And it has <omitted>
    When the request is sent
    Then every answer has 5 tokens

    Examples:
      | case               | route                | flags | fields            | omitted              |
      | by a flag          | /completion          | -n 5  | {}                | {"n_predict": null}  |
      | by a flag, in chat | /v1/chat/completions | -n 5  | {}                | {"max_tokens": null} |
      | by max_tokens      | /v1/completions      |       | {"max_tokens": 5} | {}                   |

  Scenario Outline: A limit of 0 only fills the cache
    Given the prompt cache is on
    And a request to "<route>" with {"<field>": 0}
    And its input is 40 tokens long
    And the server supports it
    When the request is sent
    Then every answer has 0 tokens
    Given a request to "<route>" with {}
    And its input is 45 tokens long
    When the request is sent
    Then each request computes 5 tokens

    Examples:
      | case   | route           | field      |
      | native | /completion     | n_predict  |
      | OpenAI | /v1/completions | max_tokens |

  Scenario: A token bias given in two parts adds up
    Given the generated model "default"
    And a prompt "This is a very long story about AI. It" with {"logit_bias": [[300, 50], [300, 50]]}
    When the request is sent
    Then the setting gives the answer that comes with {"logit_bias": [[300, 100]]}
    And the answer would change with {"logit_bias": null}

  Scenario: The tokens to keep through a context shift are the same by flag and by field
    Given 256 KV cache size
    And context shift is on
    And the server flags "--keep 100"
    And a prompt of 250 tokens
    When the request is sent
    Then the flags have the effect of {"n_keep": 100}
    And the context was shifted

  Scenario: A request's field wins over the flag
    Given the server flags "--temp 1.5 --top-k 2 --repeat-penalty 1.5"
    And a prompt "This is a very long story about AI. It" with {"temperature": 0.8, "top_k": 40, "repeat_penalty": 1}
    When the request is sent
    Then the setting gives the answer that comes without the flags

  Scenario Outline: Backend sampling honours the request's settings
    Given the server flags "-bs"
    And 0 temperature
    And a prompt "This is a very long story about AI. It" with {"n_probs": 0}
    And it has <fields>
    When the request is sent
    Then the setting gives the answer that comes without the flags

    Examples:
      | case                  | fields                                            |
      | greedy                | {}                                                |
      | top-k 1               | {"temperature": 1, "top_k": 1}                    |
      | a penalty             | {"repeat_penalty": 0.6}                           |
      | a bias given in parts | {"logit_bias": [[300, 60], [300, 60], [301, 90]]} |

  Scenario: An adapter loaded without being applied is off
    Given the adapter A is loaded
    And the server flags "--lora-init-without-apply"
    And 0 temperature
    And a prompt "This is a very long story about AI. It"
    When the request is sent
    Then the setting gives the answer that comes with {"lora": [{"id": 0, "scale": 0}]}
    And the answer would change with {"lora": [{"id": 0, "scale": 1}]}

  @disruptive
  Scenario: A grammar that cannot be read is refused, and not ignored
    Given a prompt "Once upon a time" with {"grammar": "root ::= missing"}
    When the request is sent
    Then every request is refused

  Scenario: A field has no effect on the next request
    Given 1 temperature
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "top_k": 2, "top_p": 0.5, "min_p": 0.4, "seed": 7}
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "mirostat": 2, "repeat_penalty": 0.6}
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "xtc_probability": 1, "dry_multiplier": 5}
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "logit_bias": [[300, 100]], "ignore_eos": true}
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "grammar": "root ::= [a-f]+", "stop": ["e", " "]}
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "samplers": ["top_k"], "backend_sampling": true}
    And a prompt "Once upon a time"
    And a neighbour to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}], "stream": true}
    And a prompt "Once upon a time"
    When the requests are sent one after another
    Then all answers are equal, bit for bit
    And no answer depends on the other requests, where decoys can be used

  Scenario: The seed given at launch serves every request, whatever seed came before
    Given the server flags "--seed 7"
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "Once upon a time", "seed": 8}
    And a prompt "Once upon a time"
    When the requests are sent one after another
    Then all answers are equal, bit for bit
    And no answer depends on the other requests, where decoys can be used

  # Many clients write null for what the caller left out.
  Scenario Outline: A field that is null is a field left out
    Given a request to "<route>" with {<input>}
    And a request to "<route>" with {<input>, "temperature": null, "top_k": null, "top_p": null, "presence_penalty": null, "stop": null, "logit_bias": null, "stream": null}
    When the requests are sent one after another
    Then every reply is whole
    And all answers are equal, drift aside

    Examples:
      | case   | route                | input                                              |
      | native | /completion          | "prompt": "Once upon a time"                       |
      | OpenAI | /v1/completions      | "prompt": "Once upon a time"                       |
      | chat   | /v1/chat/completions | "messages": [{"role": "user", "content": "Hello"}] |
