@batching @scheduler
Feature: Company changes nothing

  Batched arithmetic is not exact on most CPUs and GPUs, and no flag makes it so. The scenarios tagged @drift demand
  exactness all the same, and the shipped known list excuses their drift and nothing worse. Those with a micro-batch of
  1 on a unified KV cache are exact on many CPUs, and there "lockstep compare" shows a build that loses that.

  Background:
    Given 32 max tokens to predict

  @drift
  Scenario Outline: The text is the same alone and in company
    Given 4 slots
    And 128 as batch size
    And 128 max tokens to predict
    And <temperature> temperature
    And a prompt "This is a very long story about AI. It"
    When the request is sent
    Given <parallel> prompts "This is a very long story about AI. It"
    When the requests start together
    Then all predictions are equal
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | parallel | temperature |
      | 2        | 0           |
      | 2        | 1           |
      | 4        | 0           |
      | 4        | 1           |

  @drift
  Scenario Outline: The probabilities are the same alone and in company
    Given 4 slots
    And 1024 KV cache size
    And 1 temperature
    And <tokens> max tokens to predict
    And a prompt "The meaning of life is"
    When the request is sent
    Given <parallel> prompts "The meaning of life is"
    When the requests start together
    Then all token probabilities are equal
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | parallel | tokens |
      | 1        | 100    |
      | 4        | 1      |
      | 4        | 100    |

  @drift
  Scenario Outline: A quantised model is the same alone and in company
    Given the generated model "<model>"
    And 4 slots
    And a prompt "This is a very long story about AI. It"
    When the request is sent
    Given 4 prompts "This is a very long story about AI. It"
    When the requests start together
    Then all token probabilities are equal
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | model |
      | F16   |
      | Q8_0  |
      | Q4_0  |

  @drift
  Scenario Outline: With a micro-batch of 1, slots and parallel requests change no bit
    Given 1 as micro-batch size
    And a unified KV cache
    And flash attention is on
    And <temperature> temperature
    And <slots> slots
    And <parallel> prompts "This is a very long story about AI. It"
    When the requests start together
    Then each answer is the same as with 1 slot, bit for bit
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | slots | parallel | temperature |
      | 2     | 2        | 0           |
      | 2     | 4        | 1           |
      | 4     | 2        | 1           |
      | 4     | 4        | 0           |

  @drift
  Scenario Outline: With a micro-batch of 1, other models change no bit either
    Given the generated model "<model>"
    And 1 as micro-batch size
    And a unified KV cache
    And flash attention is on
    And 4 slots
    And a prompt "This is a very long story about AI. It"
    When the request is sent
    Given a neighbour to "/completion" with {"prompt": "The tide came in at noon, and", "n_predict": 12}
    And 2 prompts "This is a very long story about AI. It"
    When the requests start together
    Then all token probabilities are equal
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | model              |
      | Q4_0               |
      | mixture-of-experts |

  @drift
  Scenario Outline: Samplers that keep a state keep one for each slot
    Given 3 slots
    And 1 as micro-batch size
    And a unified KV cache
    And 1 temperature
    And every request has <fields>
    And a prompt "Once upon a time"
    When the request is sent
    Given 2 prompts "Once upon a time"
    And a neighbour to "/completion" with {"prompt": "The tide came in", "seed": 7}
    When the requests start together
    Then all predictions are equal
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case              | fields                                                                         |
      | Mirostat 1        | {"mirostat": 1}                                                                |
      | Mirostat 2        | {"mirostat": 2}                                                                |
      | XTC and a grammar | {"xtc_probability": 0.5, "xtc_threshold": 0.05, "grammar": "root ::= [a-z ]+"} |
      | DRY and penalties | {"dry_multiplier": 0.8, "dry_allowed_length": 1, "repeat_penalty": 1.3}        |

  Scenario Outline: Unequal neighbours cause nothing but drift
    Given 4 slots
    And <batch> as batch size
    And <micro> as micro-batch size
    And a prompt of 100 tokens
    When the request is sent
    Given a neighbour to "/completion" with {"prompt": "a", "n_predict": 5}
    And a prompt of 100 tokens
    And a neighbour to "/completion" with {"seed": 7}
    And its input is 129 tokens long
    And a prompt of 100 tokens
    And it arrives at decode step 6
    When the requests start together
    Then all answers are equal, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | batch | micro |
      | 2048  | 512   |
      | 64    | 64    |
      | 64    | 16    |
      | 33    | 7     |

  Scenario: The batch size causes nothing but drift
    Given a prompt of 129 tokens
    When the request is sent
    Given 64 as batch size
    And the same request again
    When the request is sent
    Given 7 as micro-batch size
    And the same request again
    When the request is sent
    Then all answers are equal, drift aside

  Scenario Outline: Every kind of memory and attention keeps its requests apart
    Given <setting>
    And 3 slots
    And a prompt of 60 tokens
    When the request is sent
    Given a neighbour to "/completion" with {"prompt": "The tide came in at noon, and", "n_predict": 6}
    And a prompt of 60 tokens
    And a neighbour to "/completion" with {"seed": 7, "n_predict": 20}
    And its input is 90 tokens long
    And a prompt of 60 tokens
    When the requests start together
    Then all answers are equal, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                   | setting                                |
      | unified KV             | a unified KV cache                     |
      | no flash attention     | flash attention is off                 |
      | flash attention        | flash attention is on                  |
      | no continuous batching | no continuous batching                 |
      | quantised keys         | the server flags "-ctk q8_0"           |
      | sliding window         | the generated model "sliding-window"   |
      | recurrent              | the generated model "recurrent"        |
      | hybrid                 | the generated model "hybrid"           |
      | delta net              | the generated model "delta-net"        |
      | latent attention       | the generated model "latent-attention" |
      | attention sinks        | the generated model "attention-sinks"  |
      | heads of 40            | the generated model "heads-of-40"      |
      | heads of 256           | the generated model "heads-of-256"     |
