@isolation @disruptive @scheduler
Feature: A bad neighbour harms no one

  Each scenario asks the same thing before the trouble, beside it and after it.

  Background:
    Given 2 slots
    And 512 KV cache size
    And 12 max tokens to predict
    And a time limit of 8 seconds

  Scenario Outline: A refused request changes no one's answer
    Given a prompt "Once upon a time"
    When the request is sent
    Given a prompt "Once upon a time"
    And a neighbour to <neighbour>
    And a prompt "Once upon a time"
    When the requests start together
    Given a prompt "Once upon a time"
    When the request is sent
    Then all answers are equal, drift aside
    And a neighbour was refused
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                | neighbour                                                               |
      | malformed JSON      | "/completion" with the text '{"prompt": "Once'                          |
      | no prompt           | "/completion" with {"temperature": 1}                                   |
      | an unknown token    | "/completion" with {"prompt": [300, 999999999]}                         |
      | one bad prompt of 2 | "/completion" with {"prompt": [[300, 301], [-5, 302]]}                  |
      | no messages         | "/v1/chat/completions" with {"messages": "Hello"}                       |
      | a bad schema        | "/completion" with {"prompt": "a", "json_schema": {"type": "nonsense"}} |
      | a task that is off  | "/rerank" with {"query": "a", "documents": ["b"]}                       |

  Scenario Outline: A mistaken request changes no one's answer
    Given a prompt "Once upon a time"
    When the request is sent
    Given a neighbour to "/completion" with {"prompt": "The tide came in", "temperature": 1}
    And it has <fields>
    And a prompt "Once upon a time"
    When the requests start together
    Given a prompt "Once upon a time"
    When the request is sent
    Then all answers are equal, drift aside
    And a neighbour was heard
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                             | fields                                                                            |
      | an empty prompt                  | {"prompt": ""}                                                                    |
      | no tokens in the prompt          | {"prompt": []}                                                                    |
      | no tokens to predict             | {"n_predict": 0}                                                                  |
      | wrong types                      | {"temperature": "hot", "top_k": [1], "stop": 5, "logit_bias": "none", "seed": 1}  |
      | values out of range              | {"top_k": 1000000, "top_p": 2, "min_p": -1, "min_keep": 1000000, "n_keep": 99999} |
      | negative windows                 | {"repeat_last_n": -7, "dry_penalty_last_n": -7}                                   |
      | more probabilities than tokens   | {"n_probs": 1000000, "n_predict": 1}                                              |
      | a bias on an unknown token       | {"logit_bias": [[999999999, 5], [-1, 5]]}                                         |
      | an unknown sampler               | {"samplers": ["nonsense"]}                                                        |
      | the infill sampler               | {"samplers": ["top_k", "infill"]}                                                 |
      | an unknown Mirostat version      | {"mirostat": 3}                                                                   |
      | an invalid grammar               | {"grammar": "root ::= ("}                                                         |
      | a grammar that may not end       | {"grammar": "root ::= [a]", "ignore_eos": true}                                   |
      | an unknown adapter               | {"lora": [{"id": 3, "scale": 1}]}                                                 |
      | an unknown slot                  | {"id_slot": 9}                                                                    |
      | more choices than slots          | {"n_cmpl": 5}                                                                     |
      | backend sampling with huge top-k | {"backend_sampling": true, "top_k": 1000000}                                      |
      | backend sampling with min-p 1    | {"backend_sampling": true, "min_p": 1}                                            |
      | backend sampling among one token | {"backend_sampling": true, "top_k": 1, "dynatemp_range": 0.5}                     |

  Scenario Outline: An over-long prompt changes no one's answer
    Given context shift is <shift>
    And a prompt "Once upon a time"
    When the request is sent
    Given a prompt "Once upon a time"
    And a neighbour to "/completion" with {"stream": <stream>}
    And its input is <tokens> tokens long
    When the requests start together
    Given a prompt "Once upon a time"
    When the request is sent
    Then all answers are equal, drift aside
    And a neighbour was heard
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | tokens | shift | stream |
      | 255    | off   | false  |
      | 256    | off   | true   |
      | 600    | off   | false  |
      | 600    | on    | false  |

  # The fault is a race inside the server, which most tries lose; so there are many.
  Scenario: An over-long prompt with several choices kills nothing
    Given context shift is off
    And a prompt "Once upon a time"
    And a neighbour to "/completion" with {"n_cmpl": 2}
    And its input is 300 tokens long
    And it is queued 100 times
    And a prompt "Once upon a time"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a neighbour was refused
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: A context shift with odd settings kills nothing
    Given context shift is on
    And a prompt "Once upon a time"
    When the request is sent
    Given a prompt "Once upon a time"
    And a neighbour to "/completion" with <fields>
    And it has {"n_predict": 30, "ignore_eos": true}
    And its input is 240 tokens long
    When the requests start together
    Given a prompt "Once upon a time"
    When the request is sent
    Then all answers are equal, drift aside
    And <evidence>
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                        | fields                            | evidence                |
      | discarding more than all    | {"n_discard": 300}                | the context was shifted |
      | discarding less than none   | {"n_discard": -1}                 | a neighbour was heard   |
      | keeping what it must let go | {"n_keep": 200, "n_discard": 100} | a neighbour was heard   |

  @timing
  Scenario Outline: A cancelled request changes no one's answer
    Given 3 slots
    And 3072 KV cache size
    And context shift is on
    And a prompt "Once upon a time"
    When the request is sent
    Given a prompt "Once upon a time"
    And a neighbour to "<route>" with <body>
    And it has {"max_tokens": 1000000, "ignore_eos": true}
    And it is cancelled after 3 tokens
    When the requests start together
    Given 2 prompts "Once upon a time"
    When the requests start together
    Then all answers are equal, drift aside
    And a neighbour was cancelled
    And all slots are idle

    Examples:
      | case        | route                | body                                                 |
      | native      | /completion          | {"prompt": "Once upon a time"}                       |
      | chat        | /v1/chat/completions | {"messages": [{"role": "user", "content": "Hello"}]} |
      | two prompts | /completion          | {"prompt": ["Once upon a time", "The tide came in"]} |

  # With no limit, some builds end a request at the model's trained context. The server looks for clients that have left once a second.
  @timing
  Scenario Outline: A request that is given up in the queue never runs
    Given 1 slot
    And context shift is on
    And a neighbour to "/completion" with {"prompt": "The tide came in", "n_predict": 1000000, "ignore_eos": true}
    And its client leaves after 2.5 seconds
    And a neighbour to "/completion" with {"prompt": "The tide went out", "n_predict": 1000000, "ignore_eos": true}
    And it has <fields>
    And its client leaves after 0.5 seconds
    When the requests start together
    Given a prompt "Once upon a time"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And a neighbour was cancelled

    Examples:
      | case     | fields           |
      | whole    | {}               |
      | streamed | {"stream": true} |

  @timing
  Scenario Outline: A queued request gets the slot of one whose client left
    Given 1 slot
    And context shift is on
    And a neighbour to "/completion" with {"prompt": "The tide came in", "n_predict": 1000000, "ignore_eos": true}
    And <leaving>
    And a prompt "Once upon a time"
    When the requests start together
    Then each answer is the same as alone, drift aside
    And a neighbour was cancelled

    Examples:
      | case     | leaving                             |
      | whole    | its client leaves after 0.5 seconds |
      | streamed | it is cancelled after 3 tokens      |

  Scenario: Requests about the server change no one's answer
    Given a prompt "Once upon a time"
    When the request is sent
    Given a prompt "Once upon a time"
    And a neighbour that gets "/slots"
    And a neighbour to "/tokenize" with {"content": "Hello"}
    And a neighbour to "/detokenize" with {"tokens": [300, 301]}
    And a neighbour to "/slots/1?action=erase" with {}
    And a neighbour that gets "/lora-adapters"
    And a prompt "Once upon a time"
    When the requests start together
    Then all answers are equal, drift aside
    And no answer depends on the other requests, where decoys can be used

  Scenario: A neighbour that samples on the backend leaves others their probabilities
    Given a prompt "Once upon a time"
    When the request is sent
    Given a prompt "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "The tide came in", "backend_sampling": true, "n_predict": 4}
    When the requests start together
    Then all answers are equal, drift aside
    And every token comes with its probabilities
    And no answer depends on the other requests, where decoys can be used

  Scenario: Embeddings and completions share a server
    Given the server flags "--embeddings --pooling mean"
    And a prompt "Once upon a time"
    And the server supports it
    When the request is sent
    Given a neighbour to "/embedding" with {"content": "The tide came in"}
    And a prompt "Once upon a time"
    When the requests start together
    Given a prompt "Once upon a time"
    And a neighbour to "/embedding" with {"content": "The tide came in"}
    And it arrives at decode step 3
    When the requests start together
    Then all answers are equal, drift aside
    And no answer depends on the other requests, where decoys can be used

  Scenario: A refused input does not take down a neighbour that it can batch with
    Given 64 as batch size
    And 64 as micro-batch size
    And the server flags "--embeddings --pooling mean"
    And a request to "/embedding" with {"content": "a"}
    And its input is 8 tokens long
    And the server supports it
    And a neighbour to "/embedding" with {"content": "a"}
    And its input is 100 tokens long
    When the requests start together
    Then each answer is the same as alone, drift aside
    And a neighbour was refused

  Scenario: A slot that was refused serves the next request
    Given 64 as batch size
    And 64 as micro-batch size
    And the server flags "--embeddings --pooling mean"
    And a neighbour to "/embedding" with {"content": "a"}
    And its input is 100 tokens long
    And a request to "/embedding" with {"content": "a"}
    And its input is 8 tokens long
    And the server supports it
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a neighbour was refused

  Scenario: The server recovers from running out of shared context
    Given a unified KV cache
    And 256 KV cache size
    And context shift is off
    And the prompt cache is on
    And a prompt of the tokens "20001-20201"
    And the server supports it
    When the request is sent
    Given a neighbour to "/completion" with {"cache_prompt": false}
    And its inputs are 201 and 201 tokens long
    And a prompt of the tokens "20001-20201"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a neighbour was refused
    And no answer depends on the other requests, where decoys can be used
