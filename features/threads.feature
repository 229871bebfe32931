@threads @scheduler
Feature: The thread count changes nothing

  Background:
    Given 2 threads
    And 8 max tokens to predict

  @drift
  Scenario Outline: A long prompt gives the same bits on one thread and on two
    Given flash attention is <attention>
    And a prompt of 601 tokens
    When the request is sent
    Then each answer is the same as with 1 thread, bit for bit

    Examples:
      | attention |
      | on        |
      | off       |

  Scenario: Two threads repeat themselves
    Given a prompt of 601 tokens
    And a prompt of 601 tokens
    When the requests are sent one after another
    Then all token probabilities are equal

  Scenario Outline: Other models give the same answer on one thread and on two
    Given the generated model "<model>"
    And a prompt of 40 tokens
    When the request is sent
    Then each answer is the same as with 1 thread, drift aside

    Examples:
      | model     |
      | Q4_0      |
      | recurrent |
