@routing @scheduler
Feature: Each answer comes back under its own request and index

  Background:
    Given 0 temperature
    And 8 max tokens to predict
    And the prompt cache is off

  Scenario Outline: Several prompts in one request
    Given <slots> slots
    And a request to "<route>" with {"prompt": ["hello", "bada"], "stream": <stream>}
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside

    Examples:
      | route           | slots | stream |
      | /completion     | 1     | false  |
      | /completion     | 2     | false  |
      | /completion     | 2     | true   |
      | /v1/completions | 2     | false  |

  Scenario: More prompts than slots, of unequal lengths and mixed forms
    Given 2 slots
    And 32 as batch size
    And a request to "/completion":
      """
      { "prompt": ["A first prompt that takes more than one batch to read, and so ends last", "hello", [300, 301], "bada"] }
      """
    And the server supports it
    When the request is sent
    Then each input gets the same answer as on its own, drift aside

  Scenario Outline: Requests that end out of order
    Given <slots> slots
    And a request to "/completion" with {"prompt": "The tide came in at noon, and", "n_predict": 24}
    And a request to "/completion" with {"prompt": "hello", "stream": <stream>}
    And a request to "/completion" with {"prompt": "bada"}
    When the requests start together
    Then each answer is the same as alone, drift aside
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | slots | stream |
      | 2     | false  |
      | 2     | true   |

  Scenario: One prompt with several seeds
    Given 4 slots
    And 1 temperature
    And 24 max tokens to predict
    And the prompt "Once upon a time" with seeds 1, 2 and 3
    When the requests start together
    Then each answer is the same as alone, drift aside
    And no answer depends on the other requests, where decoys can be used
