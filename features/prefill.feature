@prefill @kv
Feature: A text has the same probabilities when it is read as when it is generated

  Training by reinforcement samples an answer from a server, and then scores the same tokens in one pass.

  Background:
    Given 1 temperature
    And 48 max tokens to predict

  # The prompt ends inside a window of 32, and the answer goes past it.
  Scenario Outline: An answer is read back as a prompt
    Given the generated model "<model>"
    And a prompt of 20 tokens
    When the request is sent
    Then each answer has the same probabilities when it is read as a prompt

    Examples:
      | model              |
      | default            |
      | Q4_0               |
      | mixture-of-experts |
      | sliding-window     |
      | recurrent          |
      | hybrid             |
      | delta-net          |
      | latent-attention   |
      | attention-sinks    |

  Scenario Outline: An answer that crosses a block of cells is read back as a prompt
    Given the server flags "<flags>"
    And a prompt of 250 tokens
    When the request is sent
    Then each answer has the same probabilities when it is read as a prompt, at tokens 6, 7 and 47

    Examples:
      | case                | flags       |
      | in one batch        | -ub 512     |
      | in small batches    | -b 32 -ub 8 |
      | with quantised keys | -ctk q8_0   |

  @scheduler
  Scenario: Answers that were generated side by side are read back as prompts
    Given 2 slots
    And the prompts "Once upon a time" and "The tide came in at noon, and"
    When the requests start together
    Then each answer has the same probabilities when it is read as a prompt

  @chat
  Scenario: A chat answer is read back after its rendered prompt
    Given a chat message "Tell me a story"
    When the request is sent
    Then each answer has the same probabilities when it is read as a prompt

  @adapters
  Scenario: An answer is read back with its adapter
    Given the adapter A is loaded
    And a prompt "Once upon a time" with {"lora": [{"id": 0, "scale": 0.5}]}
    When the request is sent
    Then each answer has the same probabilities when it is read as a prompt
    And the set-up took part
