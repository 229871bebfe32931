@choices @sampler @scheduler
Feature: A seeded request's choices differ, and repeat

  Background:
    Given 4 slots
    And 1 temperature
    And 32 max tokens to predict
    And the prompt cache is off
    And a time limit of 8 seconds

  Scenario Outline: The choices differ from each other
    Given a request to "<route>" with <body>
    And the server supports it
    When the request is sent
    Then all predictions are different

    Examples:
      | case   | route                | body                                                                   |
      | chat   | /v1/chat/completions | {"messages": [{"role": "user", "content": "Tell me a story"}], "n": 2} |
      | OpenAI | /v1/completions      | {"prompt": "Once upon a time", "n": 3}                                 |
      | native | /completion          | {"prompt": "Once upon a time", "n_cmpl": 4}                            |

  Scenario Outline: The choices repeat
    Given <seed> as server seed
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}], "n": 2}
    And the server supports it
    When the request is sent
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside

    Examples:
      | seed       |
      | 42         |
      | 0          |
      | 4294967293 |
      | 4294967294 |

  Scenario: Every greedy choice is the answer to a request for one
    Given a prompt "Once upon a time" with {"n_cmpl": 2, "temperature": 0}
    And the server supports it
    When the request is sent
    Then each answer is the same as with {"n_cmpl": null}, drift aside

  Scenario Outline: Greedy choices agree however they end
    Given <model>
    And 1024 KV cache size
    And context shift is off
    And a prompt of <tokens> tokens
    And it has {"n_cmpl": 2, "temperature": 0, "n_predict": <generated>}
    And the server supports it
    When the request is sent
    Then each answer is the same as with {"n_cmpl": null}, drift aside

    Examples:
      | case                  | model                                | tokens | generated |
      | at once               | continuous batching                  | 1      | 1         |
      | with the context full | continuous batching                  | 250    | 32        |
      | past a sliding window | the generated model "sliding-window" | 100    | 8         |

  Scenario Outline: Streamed choices are the whole ones
    Given a request to "<route>" with <body>
    And the server supports it
    And a request to "<route>" with <body>
    And it has {"stream": true}
    When the requests are sent one after another
    Then all answers are equal, drift aside

    Examples:
      | case   | route                | body                                                                   |
      | chat   | /v1/chat/completions | {"messages": [{"role": "user", "content": "Tell me a story"}], "n": 2} |
      | OpenAI | /v1/completions      | {"prompt": "Once upon a time", "n": 3}                                 |
      | native | /completion          | {"prompt": "Once upon a time", "n_cmpl": 4}                            |

  Scenario Outline: Choices are the same after and beside other requests
    Given <setting>
    And the prompt cache is on
    And a prompt "Once upon a time" with {"n_cmpl": 3}
    And the server supports it
    When the request is sent
    Given a neighbour to "/completion" with {"prompt": "The tide came in at noon, and", "n_predict": 8}
    And a prompt "Once upon a time" with {"n_cmpl": 3}
    And a prompt "Once upon a time" with {"n_cmpl": 3}
    When the requests start together
    Then all answers are equal, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case       | setting                         |
      | split KV   | continuous batching             |
      | unified KV | a unified KV cache              |
      | recurrent  | the generated model "recurrent" |

  Scenario: Every choice samples with the request's adapter and grammar
    Given the adapter A is loaded
    And a prompt "Once upon a time" with {"n_cmpl": 3, "temperature": 0, "grammar": "root ::= [a-m ]+"}
    And it has {"lora": [{"id": 0, "scale": 0.5}]}
    And the server supports it
    When the request is sent
    Then each answer is the same as with {"n_cmpl": null}, drift aside
    And the answer would change with {"lora": [{"id": 0, "scale": 1}]}

  Scenario: Every choice's sampler has seen the prompt
    Given a prompt of 200 tokens
    And it has {"n_cmpl": 3, "temperature": 0, "presence_penalty": 5, "repeat_last_n": 256}
    And the server supports it
    When the request is sent
    Then each answer is the same as with {"n_cmpl": null}, drift aside
    And the answer would change with {"presence_penalty": 0}

  Scenario: Choices sampled on the backend differ from their first token
    Given the generated model "default"
    And 8 slots
    And the server flags "-bs"
    And a prompt "Once upon a time" with {"n_cmpl": 8, "n_probs": 0, "n_predict": 1}
    And it has {"temperature": 100, "top_k": 40, "top_p": 1, "min_p": 0}
    And the server supports it
    When the request is sent
    Then the predictions are not all the same

  Scenario Outline: Several prompts each get their choices
    Given a prompt "a" with {"n_cmpl": 2, "temperature": 0}
    And the server supports it
    And it is a neighbour
    And a request to "/completion" with {"prompt": <prompts>, "n_cmpl": <choices>, "n_predict": 8}
    When the requests are sent one after another
    Then each input gets the same answer as on its own, drift aside

    Examples:
      | case                      | choices | prompts                                                |
      | as many as slots          | 2       | ["Once upon a time", "The tide came in"]               |
      | more than there are slots | 3       | ["Once upon a time", "The tide came in", "List three"] |
