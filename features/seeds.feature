@seeds @sampler
Feature: A seed decides the text

  Requests that run side by side and must match use a micro-batch of 1 on a unified KV cache, which leaves little
  drift. On some devices enough is left to tip a token, so they are tagged @drift. The draw checks see through it.

  Background:
    Given 32 max tokens to predict

  Scenario Outline: Equal seeds give identical text, one after another
    Given <slots> slots
    And <temperature> temperature
    And 4 prompts "Once upon a time" with seed 42
    When the requests are sent one after another
    Then all predictions are equal

    Examples:
      | slots | temperature |
      | 1     | 0           |
      | 1     | 1           |
      | 2     | 0           |
      | 2     | 1           |
      | 4     | 0           |
      | 4     | 1           |

  @drift
  Scenario Outline: Equal seeds give identical text, side by side
    Given <slots> slots
    And 1 as micro-batch size
    And a unified KV cache
    And <temperature> temperature
    And 4 prompts "Once upon a time" with seed 42
    When the requests start together
    Then all predictions are equal
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | slots | temperature |
      | 1     | 0           |
      | 1     | 1           |
      | 2     | 0           |
      | 2     | 1           |
      | 4     | 0           |
      | 4     | 1           |

  Scenario Outline: Different seeds diverge
    Given <slots> slots
    And 1 temperature
    And the prompt "Once upon a time" with seeds 42, 43, 44 and 45
    When the requests are sent one after another
    Then all predictions are different
    Given the same requests again
    When the requests start together
    Then all predictions are different
    And each draws the same random numbers as it does alone

    Examples:
      | slots |
      | 1     |
      | 2     |
      | 4     |

  @drift
  Scenario Outline: Temperature 0 ignores the seed
    Given <slots> slots
    And 1 as micro-batch size
    And a unified KV cache
    And 0 temperature
    And the prompt "Once upon a time" with seeds 42, 43 and 44
    When the requests are sent one after another
    Given the same requests again
    When the requests start together
    Then all predictions are equal

    Examples:
      | slots |
      | 1     |
      | 2     |
      | 4     |

  Scenario Outline: A restart changes nothing
    Given <slots> slots
    And <temperature> temperature
    And a prompt "Once upon a time"
    When the request is sent
    And the server restarts
    Given the same request again
    When the request is sent
    Then all predictions are equal
    And all token probabilities are equal

    Examples:
      | slots | temperature |
      | 1     | 0           |
      | 4     | 1           |

  Scenario Outline: A request keeps its own random draws among neighbours
    Given <slots> slots
    And 1 temperature
    And 48 max tokens to predict
    And a prompt "Once upon a time"
    When the request is sent
    Given a prompt "The tide came in at noon, and"
    And a neighbour to "/completion" with <neighbour>
    And a prompt "Once upon a time"
    And a prompt "List three things that"
    When the requests start together
    Then all draw the same random numbers
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                      | slots | neighbour                                                 |
      | with the same seed        | 4     | {"prompt": "Once upon a time", "seed": 42}                |
      | with another seed         | 4     | {"prompt": "Once upon a time", "seed": 7}                 |
      | that are greedy           | 4     | {"prompt": "Once upon a time", "temperature": 0}          |
      | that end early            | 4     | {"prompt": "Once upon a time", "seed": 7, "n_predict": 3} |
      | while others wait in line | 2     | {"prompt": "Once upon a time", "seed": 7, "n_predict": 9} |

  Scenario: Requests with different seeds draw as they do alone
    Given 4 slots
    And 1 temperature
    And 48 max tokens to predict
    And the prompt "Once upon a time" with seeds 42, 43 and 44
    When the requests start together
    Then each draws the same random numbers as it does alone
    And all draw different random numbers
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: A late arrival takes no one's draws
    Given 2 slots
    And 1 temperature
    And 48 max tokens to predict
    And a prompt "Once upon a time"
    And a prompt "The tide came in at noon, and"
    And it arrives at decode step <step>
    When the requests start together
    Then all draw the same random numbers
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | step |
      | 1    |
      | 9    |

  Scenario Outline: One seed repeats and two seeds part, under every sampler
    Given 1 temperature
    And 48 max tokens to predict
    And every request has <fields>
    And 2 prompts "Once upon a time"
    And the server knows its field "<field>"
    When the requests are sent one after another
    Then all predictions are equal
    Given the prompt "Once upon a time" with seeds 42 and 43
    When the requests are sent one after another
    Then all predictions are different

    Examples:
      | case                | field           | fields                                                                     |
      | no cut-off          | top_k           | {"top_k": 0, "top_p": 1, "min_p": 0}                                       |
      | typical             | typical_p       | {"typical_p": 0.8}                                                         |
      | top-n-sigma         | top_n_sigma     | {"top_n_sigma": 0.1}                                                       |
      | XTC                 | xtc_probability | {"xtc_probability": 0.5, "xtc_threshold": 0.05}                            |
      | Mirostat 1          | mirostat        | {"mirostat": 1}                                                            |
      | Mirostat 2          | mirostat        | {"mirostat": 2}                                                            |
      | DRY                 | dry_multiplier  | {"dry_multiplier": 0.8, "dry_allowed_length": 1}                           |
      | dynamic temperature | dynatemp_range  | {"dynatemp_range": 0.5}                                                    |
      | penalties           | repeat_penalty  | {"repeat_penalty": 1.3, "presence_penalty": 0.5, "frequency_penalty": 0.5} |
      | a grammar           | grammar         | {"grammar": "root ::= [a-z ]+"}                                            |
      | another order       | samplers        | {"samplers": ["temperature", "min_p", "top_k"]}                            |

  @drift
  Scenario Outline: One seed repeats and two seeds part, under samplers that a flag turns on
    Given 2 slots
    And 1 as micro-batch size
    And a unified KV cache
    And the server flags "<flags>"
    And 1 temperature
    And 48 max tokens to predict
    And every request has <fields>
    And 2 prompts "Once upon a time"
    When the requests are sent one after another
    Given the same requests again
    When the requests start together
    Then all predictions are equal
    Given the prompt "Once upon a time" with seeds 42 and 43
    When the requests start together
    Then all predictions are different

    Examples:
      | case             | flags                 | fields                                |
      | adaptive-p       | --adaptive-target 0.3 | {"samplers": ["min_p", "adaptive_p"]} |
      | backend sampling | -bs                   | {"n_probs": 0}                        |

  Scenario: Seeds at the edges of the range repeat, and differ from each other
    Given 1 temperature
    And 2 prompts "Once upon a time" with seed 0
    When the requests are sent one after another
    Then all predictions are equal
    Given 2 prompts "Once upon a time" with seed 2147483648
    When the requests are sent one after another
    Then all predictions are equal
    Given 2 prompts "Once upon a time" with seed 4294967294
    When the requests are sent one after another
    Then all predictions are equal
    # A seed cut to 16 or 31 bits would fall on another in this list.
    Given the prompt "Once upon a time" with seeds 0, 1, 65536, 2147483647, 2147483648 and 4294967294
    When the requests are sent one after another
    Then all predictions are different

  # A route that refuses a seed says that it does not keep one, and is unsupported.
  Scenario Outline: One seed repeats and two seeds part, on every route
    Given <model>
    And 1 temperature
    And the prompt cache is off
    And a request to "<route>" with <body>
    And the server supports it
    And a request to "<route>" with <body>
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    Given a request to "<route>" with <body>
    And a request to "<route>" with <body>
    And it has {"seed": 43}
    When the requests are sent one after another
    Then all predictions are different

    Examples:
      | case                 | route                | model                        | body                                                           |
      | native               | /completion          | continuous batching          | {"prompt": "Once upon a time"}                                 |
      | native plural        | /completions         | continuous batching          | {"prompt": "Once upon a time"}                                 |
      | OpenAI               | /v1/completions      | continuous batching          | {"prompt": "Once upon a time"}                                 |
      | chat                 | /v1/chat/completions | continuous batching          | {"messages": [{"role": "user", "content": "Tell me a story"}]} |
      | chat with no v1      | /chat/completions    | continuous batching          | {"messages": [{"role": "user", "content": "Tell me a story"}]} |
      | messages             | /v1/messages         | continuous batching          | {"messages": [{"role": "user", "content": "Tell me a story"}]} |
      | responses            | /v1/responses        | continuous batching          | {"input": "Tell me a story"}                                   |
      | responses with no v1 | /responses           | continuous batching          | {"input": "Tell me a story"}                                   |
      | infill               | /infill              | the generated model "infill" | {"input_prefix": "Once upon", "input_suffix": "the end"}       |

  Scenario Outline: The seed given at launch holds on every route
    Given <model>
    And the server flags "--seed 7 --temp 1"
    And a request to "<route>" with <body>
    And the server supports it
    When the request is sent
    Then each answer is the same as alone
    And the answer must change with only the flags "--seed 8 --temp 1"

    Examples:
      | case      | route                | model                        | body                                                           |
      | OpenAI    | /v1/completions      | continuous batching          | {"prompt": "Once upon a time"}                                 |
      | chat      | /v1/chat/completions | continuous batching          | {"messages": [{"role": "user", "content": "Tell me a story"}]} |
      | messages  | /v1/messages         | continuous batching          | {"messages": [{"role": "user", "content": "Tell me a story"}]} |
      | responses | /v1/responses        | continuous batching          | {"input": "Tell me a story"}                                   |
      | infill    | /infill              | the generated model "infill" | {"input_prefix": "Once upon", "input_suffix": "the end"}       |

  # The first token's candidates are fixed before anything is drawn. Under the grammar, only some seeds draw twice.
  Scenario Outline: The seed does not change the candidates that it draws from
    Given every request has {"temperature": 2, "n_predict": 1, "n_probs": 3, "post_sampling_probs": true}
    And every request has <fields>
    And the prompt "Once upon a time" with seeds 1, 2, 3, 4, 5, 6, 7 and 8
    And their answers are the field "completion_probabilities.0.top_probs"
    When the requests are sent one after another
    Then all answers are equal
    Given 2 prompts "Once upon a time" with {"n_predict": 32}
    When the requests are sent one after another
    Then all answers are equal

    Examples:
      | case            | fields                         |
      | plain           | {}                             |
      | under a grammar | {"grammar": "root ::= [a-z]+"} |
