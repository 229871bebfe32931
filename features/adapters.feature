@adapters @kv
Feature: The adapters in force decide the answer

  Background:
    Given the adapter A is loaded
    And the prompt cache is on
    And 0 temperature
    And 8 max tokens to predict

  Scenario: An adapter at scale 0 is no adapter
    Given a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 0}]}
    When the request is sent
    Then the answer would change with {"lora": null}
    And the setting gives the answer that comes without adapters, with {"lora": null}

  Scenario Outline: A change of scale is not answered from the old scale's cache
    Given a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": <before>}]}
    And it only prepares the server
    And a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": <after>}]}
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the answer would change with {"lora": [{"id": 0, "scale": <before>}]}
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | before | after |
      | 1      | 0     |
      | 0      | 1     |
      | 1      | 0.5   |

  Scenario Outline: A change of scale applies to a request of the same shape as the last
    Given the prompt cache is off
    And 1 max tokens to predict
    And a prompt of the tokens "<before>"
    And it has {"lora": [{"id": 0, "scale": 1}]}
    And it only prepares the server
    And a prompt of the tokens "<after>"
    And it has {"lora": [{"id": 0, "scale": 0}]}
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the answer would change with {"lora": [{"id": 0, "scale": 1}]}
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case         | before | after   |
      | one token    | 1-1    | 101-101 |
      | eight tokens | 1-8    | 101-108 |

  Scenario: A prompt that comes back after another does not bring its old adapter's state
    Given a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 1}]}
    And it only prepares the server
    And a prompt "The tide came in at noon, and" with {"lora": [{"id": 0, "scale": 0}]}
    And it only prepares the server
    And a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 0}]}
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the answer would change with {"lora": [{"id": 0, "scale": 1}]}
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

  Scenario: A request that names no adapter gets the server's, whatever ran before
    Given a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 0}]}
    And it only prepares the server
    And a prompt "Write a very long story about AI."
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the answer would change with {"lora": [{"id": 0, "scale": 0}]}
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

  Scenario: A request with an empty list of adapters gets none
    Given a prompt "Write a very long story about AI."
    When the request is sent
    Then the answer would change without adapters
    Given a prompt "Write a very long story about AI." with {"lora": [], "cache_prompt": false}
    When the request is sent
    Then the setting gives the answer that comes with {"lora": [{"id": 0, "scale": 0}]}

  Scenario: Scales set for the server apply to the next request
    When the adapter scales are set to 0
    Given a prompt "Write a very long story about AI."
    When the request is sent
    Then the setting gives the answer that comes without adapters
    And the answer would change without adapters

  Scenario: Scales set for the server are not answered from the old scales' cache
    Given a prompt "Write a very long story about AI."
    And it only prepares the server
    When the request is sent
    And the adapter scales are set to 0
    Given a prompt "Write a very long story about AI."
    When the request is sent
    Then each answer is the same as without adapters, drift aside
    And the answer would change without adapters
    And the cache was in use

  Scenario: A scale given at launch is the same as in a request
    Given the adapter B is loaded at scale 0.5
    And a prompt "Write a very long story about AI."
    And a prompt "Write a very long story about AI." with {"lora": [{"id": 1, "scale": 0.5}, {"id": 0, "scale": 1}]}
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And the answer would change with {"lora": [{"id": 0, "scale": 1}]}
    And the cache was in use

  Scenario Outline: Neighbours keep their own adapters
    Given the adapter B is loaded
    And 3 slots
    And the prompt cache is off
    And a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 1}]}
    And a prompt "Write a very long story about AI." with {"lora": [{"id": 1, "scale": 1}]}
    And a prompt "Write a very long story about AI."
    And <arrival>
    When the requests start together
    Then each answer is the same as alone, drift aside
    And all predictions are different
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case             | arrival                     |
      | at the same time | it has {}                   |
      | arriving late    | it arrives at decode step 3 |

  Scenario: Chat takes its adapters as the native route does
    Given the prompt cache is off
    And every request has {"lora": [{"id": 0, "scale": 0.5}], "messages": [{"role": "user", "content": "Hello"}]}
    And a request to "/completion" with {}
    And its messages are rendered as a prompt
    And a request to "/v1/chat/completions" with {}
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And the answer would change with {"lora": null}

  Scenario: An adapter applies to embeddings
    Given the server flags "--embeddings --pooling mean"
    And a request to "/embedding" with {"content": "Write a very long story about AI."}
    And the server supports it
    When the request is sent
    Then the answer must change without adapters

  Scenario: Speculation verifies its drafts with the request's adapter
    Given the model drafts up to 4 tokens for itself
    And a prompt "Write a very long story about AI." with {"lora": [{"id": 0, "scale": 0.3}]}
    And it has {"grammar": "root ::= [a-z ]{60}", "n_predict": 80}
    When the request is sent
    Then each answer is the same as without speculation, drift aside
    And drafts were made
    And the answer would change with {"lora": [{"id": 0, "scale": 1}]}
