@speculation @sampler @kv
Feature: Speculation gives plain decoding's output

  Older builds draft only while the prompt cache is on.

  Background:
    Given the prompt cache is on
    And 0 temperature
    And a time limit of 10 seconds

  Scenario Outline: Every token up to the limit is delivered
    Given the model drafts up to 8 tokens for itself
    And <tokens> max tokens to predict
    And a prompt "Write a very long story about AI."
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted

    Examples:
      | tokens |
      | 8      |
      | 48     |

  Scenario: Speculated tokens carry their probabilities
    Given the model drafts up to 8 tokens for itself
    And a prompt "Write a very long story about AI." with {"grammar": "root ::= [a-z ]{40}"}
    When the request is sent
    Then drafts were accepted
    And every token comes with its probabilities

  # A grammar ends these answers well before the limit, so that a fault there cannot hide one here.
  Scenario Outline: Rejected drafts leave no trace in the sampler
    Given the generated model "draft" drafts up to 4 tokens
    And every request has {"grammar": "root ::= [a-z ]{100}", "n_predict": 120}
    And a prompt "Write a very long story about AI." with <fields>
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted

    Examples:
      | case      | fields                                         |
      | greedy    | {}                                             |
      | seeded    | {"temperature": 0.6}                           |
      | penalties | {"repeat_penalty": 1.5, "presence_penalty": 1} |
      | Mirostat  | {"temperature": 0.6, "mirostat": 1}            |
      | streamed  | {"stream": true}                               |

  Scenario Outline: An answer ends inside a draft where it would without one
    Given <model>
    And the model drafts up to 8 tokens for itself
    And 120 max tokens to predict
    And a prompt "Write a very long story about AI." with <fields>
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted
    And <evidence>

    Examples:
      | case           | model                              | evidence                  | fields                                                           |
      | by itself      | the generated model "often-ending" | an answer ended by itself | {"prompt": "Once upon a time", "temperature": 1}                 |
      | at a stop word | continuous batching                | a stop word was reached   | {"grammar": "root ::= [a-y ]{30} [z] [a-y ]{60}", "stop": ["z"]} |

  Scenario: The draft model follows a change of prompt, and the shortest limit
    Given the generated model "draft" drafts up to 4 tokens
    And every request has {"grammar": "root ::= [a-z ]{40}", "n_predict": 60}
    And a prompt of the tokens "1-100"
    And it only prepares the server
    And a prompt of the tokens "1-50 501-510"
    And a prompt of the tokens "1-1"
    And a prompt of the tokens "1-100"
    And it has {"n_predict": 1}
    When the requests are sent one after another
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted
    And the cache was hit at least once
    And no answer depends on the other requests, where decoys can be used

  Scenario: Speculation fills the context as far as plain decoding does
    Given the model drafts up to 8 tokens for itself
    And 256 KV cache size
    And context shift is off
    And a prompt of 220 tokens
    And it has {"ignore_eos": true}
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted

  Scenario Outline: Drafts of several slots stay apart
    Given 4 slots
    And <batch> as batch size
    And the model drafts up to <drafts> tokens for itself
    And every request has {"grammar": "root ::= [a-z ]{60}", "n_predict": 80}
    And 2 prompts "hello"
    And 2 prompts "bada"
    When the requests start together
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted

    Examples:
      | case                     | batch | drafts |
      | in one batch             | 512   | 8      |
      | more than fit in a batch | 32    | 12     |

  # The answers need 250 of the 256 cells, and their drafts more, so the server tries its batch again in parts.
  @disruptive
  Scenario: Requests that fit a shared cache also fit it with drafts
    Given 2 slots
    And a unified KV cache
    And 256 KV cache size
    And the model drafts up to 16 tokens for itself
    And every request has {"n_predict": 60, "grammar": "root ::= [a-z ]{5}"}
    And a prompt of the tokens "1-170"
    And the server supports it
    And a prompt of the tokens "501-568"
    When the requests start together
    Then each answer is the same as without speculation, drift aside
    And drafts were made at least once

  # A quantised model's drift tips many tokens, so only the margin tells a wrong one.
  Scenario: Drafts of several slots stay apart on a quantised model
    Given the generated model "Q4_0"
    And 3 slots
    And the model drafts up to 4 tokens for itself
    And every request has {"grammar": "root ::= [a-z ]{40}", "n_predict": 60}
    And a prompt "Once upon a time"
    And a prompt "The tide came in at noon, and"
    And a prompt "List three things that"
    When the requests start together
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted

  Scenario Outline: Other kinds of memory roll a draft back
    Given the generated model "<model>"
    And the generated model "draft" drafts up to 4 tokens
    And every request has {"grammar": "root ::= [a-c ]{100}", "n_predict": 120}
    And a prompt "Write a very long story about AI." with <fields>
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were made

    Examples:
      | case                     | model          | fields                  |
      | sliding window           | sliding-window | {}                      |
      | recurrent                | recurrent      | {}                      |
      | recurrent with penalties | recurrent      | {"presence_penalty": 3} |

  Scenario Outline: N-gram speculation gives plain decoding's output
    Given the generated model "repetitive"
    And "<kind>" speculation drafts up to 8 tokens
    And 200 max tokens to predict
    And 2 prompts "Write a very long story about AI."
    When the requests are sent one after another
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted
    And the cache was hit

    Examples:
      | kind          |
      | ngram-simple  |
      | ngram-map-k   |
      | ngram-map-k4v |
      | ngram-mod     |

  @disruptive
  Scenario Outline: N-gram speculation survives a context that gets shorter
    Given the generated model "repetitive"
    And "<kind>" speculation drafts up to 8 tokens
    And 256 KV cache size
    And context shift is on
    And a prompt "Write a very long story about AI." with {"n_predict": <tokens>}
    And it is a neighbour
    And a prompt of 200 tokens
    And it has {"n_predict": 8}
    And it is a neighbour
    And a prompt of 50 tokens
    And it has {"grammar": "root ::= [a-z ]{40}"}
    When the requests are sent one after another
    Then each answer is the same as without speculation, drift aside
    And drafts were made for a neighbour
    And the cache was in use

    Examples:
      | case                   | kind         | tokens |
      | a map, by a new prompt | ngram-map-k  | 220    |
      | a map, by a shift      | ngram-map-k  | 400    |
      | a search, by a shift   | ngram-simple | 400    |

  Scenario Outline: A model's own drafting head changes no token
    Given the generated model "delta-net-mtp"
    And "draft-mtp" speculation drafts up to 3 tokens
    And <slots> slots
    And a prompt "Once upon a time" with <fields>
    And a prompt of 60 tokens
    And it has <fields>
    When the requests start together
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted

    Examples:
      | case         | slots | fields                              |
      | greedy       | 1     | {"temperature": 0, "n_predict": 40} |
      | sampled      | 1     | {"temperature": 1, "n_predict": 40} |
      | side by side | 2     | {"temperature": 0, "n_predict": 40} |

  Scenario: A drafting head goes on from a cached prompt
    Given the generated model "delta-net-mtp"
    And "draft-mtp" speculation drafts up to 3 tokens
    And the prompt cache is on
    And every request has {"temperature": 0, "n_predict": 24}
    And a prompt of the tokens "1-200"
    And it only prepares the server
    And a prompt of the tokens "1-200 901-905"
    When the requests are sent one after another
    Then each answer is the same as without speculation, drift aside
    And drafts were accepted
    And the cache was hit

  Scenario: A drafting head's drafts may together exceed the batch
    Given the generated model "delta-net-mtp"
    And "draft-mtp" speculation drafts up to 3 tokens
    And 4 slots
    And 8 as batch size
    And 8 as micro-batch size
    And a request to "/completion" with {"prompt": ["a", "b", "c", "d"], "n_predict": 40, "temperature": 0}
    When the request is sent
    Then every answer has 40 tokens
    And drafts were made

  # A draft ends after its first token that is less sure than the least chance.
  Scenario Outline: A request's own limits on drafts hold for it alone, and keep its seed
    Given the model drafts up to 4 tokens for itself
    And every request has {"temperature": 0.2, "grammar": "root ::= [a-z ]{40}", "n_predict": 60}
    And a prompt "Write a very long story about AI." with <loose>
    And the server knows its field "speculative.n_max"
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were made
    Given a prompt "The tide came in at noon, and" with <tight>
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And each request accepts 0 tokens
    Given a prompt "Write a very long story about AI."
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were made

    Examples:
      | case             | loose                                            | tight                                            |
      | the longest      | {"speculative.n_max": 3}                         | {"speculative.n_max": 0}                         |
      | the shortest     | {"speculative.p_min": 1, "speculative.n_min": 0} | {"speculative.p_min": 1, "speculative.n_min": 3} |
      | the least chance | {"speculative.p_min": 0, "speculative.n_min": 3} | {"speculative.p_min": 1, "speculative.n_min": 3} |
