@cache @kv
Feature: A warm cache gives a cold cache's answer

  Background:
    Given the prompt cache is on
    And 0 temperature
    And 8 max tokens to predict
    And a time limit of 10 seconds

  @drift
  Scenario: A cached prompt changes no bit
    Given a prompt of 120 tokens
    And it is queued 2 times
    When the requests are sent one after another
    Then all token probabilities are equal
    And the cache was hit
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: A shared prefix changes nothing
    Given a prompt of the tokens "<before>"
    And it has {"n_predict": <generated>}
    And it only prepares the server
    And a prompt of the tokens "1-120"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was hit
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                    | before        | generated |
      | the same prompt         | 1-120         | 8         |
      | exactly what was cached | 1-120         | 1         |
      | one token shorter       | 1-119         | 1         |
      | a longer prompt         | 1-200         | 8         |
      | a change in the middle  | 1-50 501-570  | 8         |
      | a change at the end     | 1-119 501-501 | 8         |

  Scenario Outline: The shortest and longest prompts are answered again
    Given 256 KV cache size
    And context shift is off
    And a prompt of <tokens> tokens
    And it has {"n_predict": <generated>, "ignore_eos": true}
    And it is queued 3 times
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a used slot was taken
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                  | tokens | generated |
      | one token for one     | 1      | 1         |
      | one token for several | 1      | 8         |
      | a full context        | 255    | 8         |

  Scenario: A conversation goes on as a fresh server would
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And it only prepares the server
    And a request to "/v1/chat/completions":
      """
      {
        "messages": [
          { "role": "user", "content": "Tell me a story" },
          { "role": "assistant", "content": "Once upon a time" },
          { "role": "user", "content": "Go on" }
        ]
      }
      """
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was hit
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: Prompts that take turns keep their own state
    Given <slots> slots
    And <setting>
    And a prompt of the tokens "1-120"
    And a neighbour to "/completion" with {"prompt": "The tide came in at noon, and went out again at dusk."}
    And a prompt of the tokens "1-120"
    And a prompt of the tokens "1-60 501-600"
    And it is a neighbour
    And a prompt of the tokens "1-120"
    And it has {"id_slot": 0}
    And a prompt of the tokens "1-120"
    When the requests are sent one after another
    Given the same requests again
    When the requests start together
    Then all answers are equal, drift aside
    And the cache was hit at least once
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                  | slots | setting                          |
      | one slot              | 1     | continuous batching              |
      | no host cache         | 1     | the server flags "--cache-ram 0" |
      | a tiny host cache     | 1     | the server flags "--cache-ram 1" |
      | split KV              | 3     | a split KV cache                 |
      | unified KV            | 3     | a unified KV cache               |
      | no choice by likeness | 3     | the server flags "-sps 0"        |

  Scenario Outline: Other kinds of memory rewind correctly
    Given the generated model "<model>"
    And 32 as batch size
    And a prompt of the tokens "1-600"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-640"
    And a prompt of the tokens "<then>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was hit at least once
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | model            | then          |
      | sliding-window   | 1-640         |
      | sliding-window   | 1-620 901-905 |
      | sliding-window   | 1-100         |
      | recurrent        | 1-640         |
      | recurrent        | 1-620 901-905 |
      | hybrid           | 1-620 901-905 |
      | delta-net        | 1-620 901-905 |
      | latent-attention | 1-620 901-905 |
      | attention-sinks  | 1-620 901-905 |

  Scenario Outline: A prompt that is exactly what other kinds of memory hold is answered again
    Given the generated model "<model>"
    And 1 max tokens to predict
    And a prompt of 100 tokens
    And a prompt of 100 tokens
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a used slot was taken
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | model          |
      | sliding-window |
      | recurrent      |
      | hybrid         |

  Scenario Outline: A sliding window rewinds to any length
    Given the generated model "sliding-window"
    And 32 as batch size
    And a prompt of the tokens "1-700"
    And it only prepares the server
    And a prompt of the tokens "<prefix>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | prefix        |
      | 1-400 901-901 |
      | 1-440         |
      | 1-470         |

  Scenario Outline: A saved slot comes back whole
    Given <setting>
    And 2 slots
    And a prompt of 120 tokens
    And it has {"id_slot": 0}
    When the request is sent
    And slot 0 is saved as "story"
    And the server restarts
    And slot 1 is restored from "story"
    Given a prompt of 120 tokens
    And it has {"id_slot": 1}
    When the request is sent
    Then all answers are equal, drift aside
    And the cache was hit
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case               | setting                |
      | split KV           | continuous batching    |
      | unified KV         | a unified KV cache     |
      | no flash attention | flash attention is off |

  Scenario Outline: A restored slot forgets what ran in between
    Given the generated model "<model>"
    And 32 as batch size
    And a prompt of 200 tokens
    And it has {"n_predict": 100}
    When the request is sent
    And slot 0 is saved as "story"
    Given a prompt of the tokens "501-650"
    And it only prepares the server
    When the request is sent
    And slot 0 is restored from "story"
    Given a prompt of 200 tokens
    And it has {"n_predict": 100}
    When the request is sent
    Then all answers are equal, drift aside
    And a used slot was taken
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | model          |
      | sliding-window |
      | recurrent      |

  Scenario: A slot that shared its cells with another can be restored
    Given 2 slots
    And a unified KV cache
    And 256 KV cache size
    And a prompt of 20 tokens
    And it has {"n_predict": 100, "id_slot": 0}
    And a neighbour to "/completion" with {"n_predict": 100, "id_slot": 1}
    And its input is 20 tokens long
    When the requests start together
    And slot 0 is saved as "story"
    And slot 0 is restored from "story"
    Given a prompt of 20 tokens
    And it has {"n_predict": 100, "id_slot": 0}
    When the request is sent
    Then every reply is whole
    And all answers are equal, drift aside
    And the cache was hit
    And no answer depends on the other requests, where decoys can be used

  # Two slots that generate side by side take turns at the cells, so the restored one fills gaps.
  Scenario Outline: A slot that is restored into scattered cells harms neither itself nor its neighbour
    Given 2 slots
    And a unified KV cache
    And flash attention is <attention>
    And the server flags "--cache-ram 0"
    And every request has {"n_predict": 60, "temperature": 0}
    And a prompt of the tokens "1-20"
    And it has {"id_slot": 0}
    And a prompt of the tokens "501-520"
    And it has {"id_slot": 1}
    When the requests start together
    And slot 0 is saved as "story"
    And slot 0 is restored from "story"
    Given the same requests again
    When the requests start together
    Then each answer is the same as alone, drift aside
    And the cache was hit

    Examples:
      | attention |
      | on        |
      | off       |

  @disruptive
  Scenario Outline: An emptied slot answers as a fresh one does
    Given 2 slots
    And a prompt of 120 tokens
    And it has {"id_slot": 0}
    When the request is sent
    And slot 1 is saved as "unused"
    And <emptying>
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                         | emptying                                        |
      | erased                       | slot 0 is erased                                |
      | restored from an unused slot | a client tries to restore slot 0 from "unused"  |
      | restored from a missing file | a client tries to restore slot 0 from "missing" |

  @disruptive
  Scenario: A saved slot that was cut short is refused
    Given a prompt "This is a very long story about AI. It"
    When the request is sent
    And slot 0 is saved as "story"
    And the last 1000 bytes of "story" are lost
    And a client tries to restore slot 0 from "story"
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside
    And a neighbour was refused
    And no answer depends on the other requests, where decoys can be used

  # With more layers, moved entries rightly differ from fresh ones: they were computed with the dropped tokens in view.
  Scenario: Reused chunks give a fresh prompt's answer
    Given the generated model "one-layer"
    And the server flags "--cache-reuse 8"
    And a prompt of the tokens "1-200"
    And it only prepares the server
    And a prompt of the tokens "1-2 61-200 901-903"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was hit

  Scenario Outline: A context shift is the same beside another, and leaves a usable cache
    Given the generated model "one-layer"
    And 2 slots
    And 512 KV cache size
    And context shift is on
    And <setting>
    And every request has {"n_predict": 40, "n_keep": 10}
    And a prompt of 240 tokens
    When the request is sent
    Given a prompt of 240 tokens
    And a prompt of the tokens "501-735"
    And it is a neighbour
    When the requests start together
    Given a prompt of 240 tokens
    When the request is sent
    Then all answers are equal, drift aside
    And the context was shifted
    And the cache was hit at least once
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case               | setting                      |
      | plain              | continuous batching          |
      | no flash attention | flash attention is off       |
      | quantised keys     | the server flags "-ctk q8_0" |

  Scenario Outline: Heads of any width write on past a full context
    Given the generated model "<model>"
    And 256 KV cache size
    And context shift is on
    And the server flags "-ctk <keys>"
    And a prompt of 240 tokens
    And it has {"n_predict": 40}
    When the request is sent
    Then every answer has 40 tokens
    And the context was shifted

    Examples:
      | case                   | model        | keys |
      | 32 wide and quantised  | small        | q8_0 |
      | 40 wide                | heads-of-40  | f16  |
      | 96 wide and quantised  | heads-of-96  | q8_0 |
      | 256 wide and quantised | heads-of-256 | q8_0 |

  Scenario Outline: A saved slot of any kind of memory goes on where it was
    Given the generated model "<model>"
    And 2 slots
    And a prompt of 120 tokens
    And it has {"id_slot": 0, "n_predict": 1}
    And it only prepares the server
    When the request is sent
    And slot 0 is saved as "story"
    And slot 1 is restored from "story"
    Given a prompt of 140 tokens
    And it has {"id_slot": 1}
    When the request is sent
    Then each answer is the same as alone, drift aside
    And the cache was hit

    Examples:
      | model            |
      | delta-net        |
      | latent-attention |
      | heads-of-40      |

  Scenario: What is left after a context shift gives a fresh prompt's answer
    Given the generated model "one-layer"
    And 256 KV cache size
    And context shift is on
    And a prompt of 250 tokens
    And it has {"n_predict": 20, "n_keep": 0, "n_discard": 100}
    And it only prepares the server
    # The server always keeps the first token.
    And a prompt of the tokens "1-1 102-250"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the context was shifted
    And the cache was hit

  Scenario: A hybrid model writes on past a full context
    Given the generated model "hybrid"
    And 256 KV cache size
    And context shift is on
    And a prompt of 240 tokens with {"n_predict": 40}
    When the request is sent
    Then every answer has 40 tokens
    And the context was shifted

  Scenario: Unified and split KV caches agree
    Given 2 slots
    And a split KV cache
    And a prompt of 120 tokens
    When the request is sent
    Then each answer is the same as with a unified KV cache, drift aside
