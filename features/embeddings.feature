@embeddings @scheduler
Feature: An embedding or a score is the same alone and in a batch

  Background:
    Given 2 slots

  Scenario Outline: Inputs of one request
    Given the server flags "--embeddings --pooling <pooling>"
    And a request to "/embedding" with {"content": "a"}
    And its inputs are <lengths> tokens long
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                     | pooling | lengths  |
      | mean, of equal lengths   | mean    | 8 and 8  |
      | mean, of unequal lengths | mean    | 8 and 26 |
      | first token              | cls     | 8 and 26 |
      | last token               | last    | 8 and 26 |
      | no pooling               | none    | 8 and 26 |

  Scenario: Inputs of one request, with a unified KV cache
    Given a unified KV cache
    And the server flags "--embeddings --pooling mean"
    And a request to "/embedding" with {"content": "a"}
    And its inputs are 26, 1 and 8 tokens long
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: Inputs of one request, on other models
    Given the generated model "<model>"
    And the server flags "--embeddings --pooling mean"
    And a request to "/v1/embeddings" with {"input": "a"}
    And its inputs are 26, 8 and 9 tokens long
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | model     |
      | encoder   |
      | recurrent |

  # Normalising hides a wrong length.
  Scenario Outline: Inputs of one request, not normalised
    Given <model>
    And a unified KV cache
    And the server flags "--embeddings --pooling mean"
    And a request to "/embedding" with {"content": "a", "embd_normalize": -1}
    And its inputs are 26, 8 and 9 tokens long
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And the answer would change with {"embd_normalize": 2}

    Examples:
      | case       | model                         |
      | a decoder  | continuous batching           |
      | an encoder | the generated model "encoder" |

  Scenario Outline: The shortest and longest inputs of one request
    Given 64 as batch size
    And 64 as micro-batch size
    And a unified KV cache
    And the server flags "--embeddings --pooling <pooling>"
    And a request to "/embedding" with {"content": "a"}
    And its inputs are 1, 64 and 2 tokens long
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | pooling |
      | mean    |
      | last    |

  Scenario: An input longer than a batch keeps its last token's embedding
    Given 32 as batch size
    And 32 as micro-batch size
    And the server flags "--embeddings --pooling last"
    And a request to "/embedding" with {"content": "a"}
    And its input is 100 tokens long
    And the server supports it
    When the request is sent
    Then each answer is the same as with only the flags "--embeddings --pooling last -b 128 -ub 128", drift aside

  Scenario: Inputs that together exceed a micro-batch
    Given the generated model "encoder"
    And 128 as batch size
    And 64 as micro-batch size
    And the server flags "--embeddings --pooling mean"
    And a request to "/embedding" with {"content": "a"}
    And its inputs are 50 and 50 tokens long
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: An input is the same again, after another and beside it
    Given <model>
    And the server flags "--embeddings --pooling <pooling>"
    And a request to "/embedding" with {"content": "The tide came in at noon"}
    And the server supports it
    And a request to "/embedding" with {"content": "The tide came in at noon"}
    And a neighbour to "/embedding" with {"content": "The tide came in at noon, and went out at dusk"}
    And a request to "/embedding" with {"content": "The tide came in at noon"}
    When the requests are sent one after another
    Given a request to "/embedding" with {"content": "The tide came in at noon"}
    And a request to "/embedding" with {"content": "The tide came in at noon"}
    When the requests start together
    Then all answers are equal, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case              | pooling | model                           |
      | mean              | mean    | continuous batching             |
      | last token        | last    | continuous batching             |
      | no pooling        | none    | continuous batching             |
      | an encoder        | mean    | the generated model "encoder"   |
      | a recurrent model | last    | the generated model "recurrent" |

  Scenario: Every route and encoding gives the same embedding
    Given the generated model "encoder"
    And the server flags "--embeddings --pooling mean"
    And a request to "/embedding" with {"content": "The tide came in at noon"}
    And a request to "/v1/embeddings" with {"input": "The tide came in at noon"}
    And a request to "/v1/embeddings" with {"input": ["The tide came in at noon"], "encoding_format": "base64"}
    When the requests are sent one after another
    Then all answers are equal, drift aside

  Scenario: A document's score does not depend on the others
    Given the generated model "reranker"
    And the server flags "--reranking"
    And a request to "/rerank":
      """
      { "query": "When is high tide?", "documents": ["Salt", "The tide came in at noon, and went out at dusk", "Rope and tar"] }
      """
    When the request is sent
    Then each input gets the same answer as on its own, drift aside
    And all predictions are different
