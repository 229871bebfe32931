@leaks @kv @scheduler
Feature: No answer depends on another request

  A leak of one cell is no larger than a quantised model's drift. Decoys see it all the same: they change what the
  other requests hold and nothing else, so not a bit of the answer may change.

  Background:
    Given 0 temperature
    And 6 max tokens to predict

  Scenario Outline: A cached prefix ends where the prompts part
    Given <model>
    And the prompt cache is on
    And a prompt of the tokens "1-<shared> 1001-1008"
    And it only prepares the server
    And a prompt of the tokens "1-<shared> 2001-2004"
    When the requests are sent one after another
    Then the cache was hit
    And each answer is the same as alone, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                | model                      | shared |
      | past a block        | continuous batching        | 260    |
      | past a micro-batch  | continuous batching        | 530    |
      | short, quantised    | the generated model "Q4_0" | 40     |
      | long, quantised     | the generated model "Q4_0" | 530    |

  Scenario Outline: A conversation keeps nothing of a turn that was taken back
    Given <model>
    And the prompt cache is on
    And a neighbour to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a joke"}]}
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
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case           | model                                |
      | plain          | continuous batching                  |
      | quantised      | the generated model "Q4_0"           |
      | sliding window | the generated model "sliding-window" |
      | hybrid         | the generated model "hybrid"         |

  # Each prompt fills more than a block of 256 cells.
  Scenario Outline: Requests that share a KV cache see none of each other's cells
    Given <model>
    And 2 slots
    And a unified KV cache
    And flash attention is <attention>
    And a prompt of the tokens "1-270"
    And a prompt of the tokens "1001-1280"
    When the requests start together
    Then each answer is the same as alone, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                       | model                      | attention |
      | plain                      | continuous batching        | off       |
      | quantised                  | the generated model "Q4_0" | off       |
      | quantised, flash attention | the generated model "Q4_0" | on        |

  # The short prompts push the first one's state out of its slots, and the last one needs it back.
  Scenario: A choice that ends at its first token leaves nothing in its slot
    Given 2 slots
    And the prompt cache is on
    And a prompt of the tokens "1-54"
    And it has {"n_cmpl": 2}
    And the server supports it
    And it is a neighbour
    And a prompt of the tokens "1-2"
    And it is a neighbour
    And a prompt of the tokens "1-2"
    And it has {"n_cmpl": 2, "n_predict": 1}
    And it is a neighbour
    And a prompt of the tokens "1-60"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And no answer depends on the other requests, where decoys can be used
